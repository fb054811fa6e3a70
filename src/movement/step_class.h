/* How well one step, from a frame to the next, is explained without a map. */
#ifndef TICKTRACE_MOVEMENT_STEP_CLASS_H
#define TICKTRACE_MOVEMENT_STEP_CLASS_H

/* From best to worst. A step gets the first class that any reading of it earns. */
enum step_class {
    STEP_EXACT,    /* it ends where the inputs put it, in the air, on the ground or on a ladder */
    STEP_SLIDE,    /* along the same plane as the step before, such as a ramp or a wall */
    STEP_PUSH,     /* exact under the push, gravity or time scale that the step before showed */
    STEP_CLIP,     /* hitting one plane could have done it */
    STEP_BOUNDED,  /* no longer than the inputs allow */
    STEP_REPEAT,   /* no movement where there should be some: the server dropped a command */
    STEP_GAIN,     /* longer than the inputs allow */
    STEP_TELEPORT, /* that, and by more than 32 units */
    STEP_CLASS_COUNT,
};

static inline const char *step_class_word(enum step_class class)
{
    static const char *const words[] = {"exact",   "slide",  "push", "clip",
                                        "bounded", "repeat", "gain", "teleport"};
    return words[class];
}

#endif
