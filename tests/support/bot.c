#include "tests/support/bot.h"

#include "base/memory.h"
#include "tests/support/random.h"

/* Units, degrees and seconds. */
static const double standing_seconds = 0.5;
static const double steering_per_second = 110;
static const double waypoint_reach = 400;
static const double comfortable_speed = 820;
static const double least_mean_speed = 50; /* below this it is lost, and gives the waypoint up */
static const float key_move = 400;

/* One sweep of the mouse, as angles to the left of the heading. */
struct strafe {
    double began, seconds, from, to;
    double key_delay; /* fingers follow the mouse a little late */
};

struct bot {
    const struct bot_plan *plan;
    uint64_t seed;
    struct player_state body;
    double now, heading;
    struct user_command last;
    struct strafe strafe;
    bool hopping, ducks_this_jump;
    double next_jump;
};

static double distance_to(const struct player_state *body, struct waypoint point)
{
    return hypot((double)point.x - body->origin.x, (double)point.y - body->origin.y);
}

static double bearing_to(const struct player_state *body, struct waypoint point)
{
    return atan2((double)point.y - body->origin.y, (double)point.x - body->origin.x) * (180 / M_PI);
}

static void steer(struct bot *bot, struct waypoint target)
{
    const double most = steering_per_second * bot->plan->physics.interval_seconds;
    const double wanted = remainder(bearing_to(&bot->body, target) - bot->heading, 360);
    bot->heading += fmax(-most, fmin(most, wanted));
}

static double sway(struct bot *bot)
{
    struct strafe *strafe = &bot->strafe;
    if (bot->now >= strafe->began + strafe->seconds) {
        strafe->began = bot->now;
        strafe->from = strafe->to;
        strafe->to = random_between(&bot->seed, 14, 30) * (strafe->from > 0 ? -1 : 1);
        strafe->seconds = random_between(&bot->seed, 0.24, 0.42);
        strafe->key_delay = random_between(&bot->seed, 0, 0.07);
    }
    const double progress = (bot->now - strafe->began) / strafe->seconds;
    return strafe->from + (strafe->to - strafe->from) * (1 - cos(progress * M_PI)) / 2;
}

/* Running a little askew while turning is faster than running straight. */
static struct user_command run_up(struct bot *bot)
{
    const double progress = distance_to(&bot->body, bot->plan->route[0]) / bot->plan->run_up;
    bot->hopping = progress >= 1;
    bot->strafe.to = 50 * progress - 40;
    struct user_command command = {.yaw = (float)(bot->heading + bot->strafe.to)};
    if (bot->now >= standing_seconds) {
        command.forwardmove = key_move;
        command.sidemove = progress > 0.6 ? -key_move : 0;
    }
    return command;
}

static struct user_command hop(struct bot *bot)
{
    struct user_command command = {.yaw = (float)(bot->heading + sway(bot))};
    const double turn = remainder((double)command.yaw - bot->last.yaw, 360);
    command.sidemove = turn > 0 ? -key_move : key_move;
    if (bot->now < bot->strafe.began + bot->strafe.key_delay)
        command.sidemove = bot->last.sidemove;

    if (!bot->body.on_ground) {
        const bool too_fast = vec3f_flat_length(bot->body.velocity) > comfortable_speed;
        bot->next_jump = too_fast ? bot->now + 0.045 : bot->now;
        if (bot->ducks_this_jump && fabsf(bot->body.velocity.z) < 150)
            command.buttons |= BUTTON_DUCK;
    } else if (bot->now >= bot->next_jump) {
        bot->ducks_this_jump = random_below(&bot->seed, 6) == 0;
    }
    if (bot->now >= bot->next_jump)
        command.buttons |= BUTTON_JUMP;
    return command;
}

static struct frame play_tick(struct bot *bot, struct waypoint target)
{
    steer(bot, target);
    struct user_command command = bot->hopping ? hop(bot) : run_up(bot);
    command.yaw = remainderf(command.yaw, 360);
    command.pitch = (float)(14 + 4 * sin(bot->now * 1.3));
    if (command.forwardmove > 0)
        command.buttons |= BUTTON_FORWARD;
    if (command.sidemove != 0)
        command.buttons |= command.sidemove < 0 ? BUTTON_STRAFE_LEFT : BUTTON_STRAFE_RIGHT;
    bot->last = command;
    bot->now += bot->plan->physics.interval_seconds;
    return movement_tick(&bot->body, command, &bot->plan->physics);
}

struct frame_list bot_run(const struct bot_plan *plan)
{
    struct bot bot = {.plan = plan, .seed = plan->seed};
    bot.body = player_standing_at(plan->route[0].x, plan->route[0].y);
    bot.heading = bearing_to(&bot.body, plan->route[1]);
    struct frame_list frames = {0};
    for (size_t i = 1; i < plan->route_length; i++) {
        const struct waypoint target = plan->route[i];
        const double deadline = bot.now + distance_to(&bot.body, target) / least_mean_speed;
        while (distance_to(&bot.body, target) > waypoint_reach && bot.now < deadline)
            *LIST_ADD(NULL, &frames) = play_tick(&bot, target);
    }
    return frames;
}
