#include "output/html/assets.h"

/* s0 to s6 are the speeds, from slow to fast; each ramp ends where its background shows it best. */
static const char colors[] =
    ":root{color-scheme:light dark;--page:#f4f5f7;--card:#fff;--ink:#1a202b;--faint:#5d6777;"
    "--rule:#dde1e7;--grid:#eceef2;--good:#17794a;--warning:#a35b00;--bad:#c62836;--a:#d9590b;"
    "--b:#2563c9;--way:#7353c4;--s0:#e9b820;--s1:#8fbf3c;--s2:#35ad79;--s3:#1f918d;--s4:#2e6c9e;"
    "--s5:#44439a;--s6:#4b0c6b}\n"
    "@media screen and (prefers-color-scheme:dark){:root{--page:#0f1218;--card:#181d26;"
    "--ink:#e6e9ef;--faint:#98a2b3;--rule:#2e3644;--grid:#232a36;--good:#4fcf8f;--warning:#f2b24c;"
    "--bad:#ff7680;--a:#ff9a52;--b:#6aa8ff;--way:#b39cf5;--s0:#7a56c2;--s1:#5573d1;--s2:#3597c4;"
    "--s3:#27b3a6;--s4:#52cc77;--s5:#a9dd48;--s6:#fde73a}}\n"
    ".plain,.strong{--c:var(--ink)}.faint,.destination{--c:var(--faint)}"
    ".good,.start{--c:var(--good)}.warning{--c:var(--warning)}.bad,.stop{--c:var(--bad)}"
    ".a{--c:var(--a)}.b,.end{--c:var(--b)}.stage,.checkpoint{--c:var(--way)}"
    ".s0{--c:var(--s0)}.s1{--c:var(--s1)}.s2{--c:var(--s2)}.s3{--c:var(--s3)}.s4{--c:var(--s4)}"
    ".s5{--c:var(--s5)}.s6{--c:var(--s6)}\n";

static const char layout[] =
    "*{box-sizing:border-box}[hidden]{display:none!important}\n"
    "body{margin:0 auto;max-width:1160px;padding:24px 20px;background:var(--page);"
    "color:var(--ink);font:15px/1.45 system-ui,'Segoe UI',Roboto,Helvetica,Arial,sans-serif;"
    "font-variant-numeric:tabular-nums;overflow-wrap:anywhere;print-color-adjust:exact}\n"
    "h1{margin:0;font-size:28px;line-height:1.2}h2{margin:0 0 10px;font-size:17px}"
    "h3{margin:0 0 2px;font-size:15px}p{margin:4px 0}\n"
    "header{margin-bottom:16px}header p,footer,small,.aside{color:var(--faint)}"
    "footer,small,.aside{font-size:13px}\n"
    ".kind{font-size:12px;font-weight:600;letter-spacing:.08em;text-transform:uppercase}\n"
    "section{min-width:0;margin-bottom:16px;padding:16px 20px;background:var(--card);"
    "border:1px solid var(--rule);border-radius:10px}\n"
    ".outcome{border-left:5px solid var(--c)}.outcome>p{margin:0;font-size:17px}\n"
    ".outcome>p.aside{margin-top:10px;font-size:13px}\n"
    ".badge{padding:1px 9px;border:1px solid;border-radius:1em;color:var(--c);font-weight:600;"
    "white-space:nowrap;background:color-mix(in srgb,var(--c) 10%,transparent)}\n"
    "b[class],td.good,td.bad,td.warning,td.faint{color:var(--c)}\n"
    ".tiles{display:flex;flex-wrap:wrap;gap:10px 44px;margin-top:12px}"
    ".tiles small,.tiles b{display:block}.tiles b{font-size:26px;line-height:1.25}\n"
    ".pair{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(100%,400px),1fr));"
    "gap:0 16px}.views{display:grid;gap:0 12px;"
    "grid-template-columns:repeat(auto-fit,minmax(230px,1fr))}\n"
    "dl{display:grid;grid-template-columns:auto 1fr;gap:4px 18px;margin:0}"
    "dt{color:var(--faint);white-space:nowrap}dd{margin:0}\n"
    ".text p{margin:2px 0;font:13px/1.5 ui-monospace,Consolas,monospace;white-space:pre-wrap}"
    ".text p+h3,.text h3+h3,.tiles+dl,details{margin-top:12px}section>.tiles:first-child{margin:0}"
    "summary{cursor:pointer;color:var(--b)}\n"
    "code{font:13px ui-monospace,Consolas,monospace}\n"
    "dl+.finding{margin-top:8px}.pair .tiles{gap:8px 24px}.pair .tiles b{font-size:20px}"
    ".finding{margin:0;padding:8px 0;border-top:1px solid var(--grid)}"
    ".finding .badge,td .badge{font-size:13px}.finding span:last-child{display:block}\n"
    "@media(max-width:600px){body{padding:14px 8px}header{padding:0 6px}section{padding:12px}"
    "h1{font-size:22px}.tiles{gap:8px 24px}.tiles b{font-size:20px}dl{display:block}"
    "dd{margin-bottom:6px}}\n";

static const char tables[] =
    ".scroll{overflow-x:auto}.scroll+dl,dl+.scroll{margin-top:12px}"
    "table{width:100%;border-collapse:collapse;font-size:.93em}\n"
    "th,td{padding:6px 14px 6px 0;text-align:left;vertical-align:baseline;white-space:nowrap}"
    "th{color:var(--faint);font-weight:600}td{border-top:1px solid var(--grid)}"
    "th:last-child,td:last-child{padding-right:0}\n"
    ".n{text-align:right}td.prose{min-width:12em;white-space:normal}"
    "td.name{max-width:16em;white-space:normal;overflow-wrap:break-word}"
    "td small{display:block}\n"
    "th button{all:unset;cursor:pointer}th button:focus-visible{outline:2px solid var(--b)}"
    "th[aria-sort]{color:var(--ink)}th[aria-sort=ascending] button:after{content:' \\2191'}"
    "th[aria-sort=descending] button:after{content:' \\2193'}\n"
    ".controls{display:flex;flex-wrap:wrap;gap:8px;align-items:center;margin-bottom:8px}"
    ".controls input{flex:0 1 320px;min-width:0}output{color:var(--faint);font-size:13px}\n"
    "input,select,.more button{padding:6px 10px;border:1px solid var(--rule);border-radius:6px;"
    "background:var(--card);color:inherit;font:inherit}.more button{margin:8px 8px 0 0}\n"
    /* Laying out thousands of rows takes seconds, and the script is about to put most aside. */
    ".scripted .listing:not(.ready) tbody{display:none}\n"
    ".listing table{font-size:.88em}\n"
    "@media(max-width:600px){.text p{white-space:normal;font:inherit;font-size:13px}"
    "table{font-size:12px}th,td{padding-right:8px}"
    "tr:has(>.prose:last-child){display:flex;flex-wrap:wrap;gap:0 4px;padding:6px 0;"
    "border-bottom:1px solid var(--grid)}"
    "tr:has(>.prose:last-child)>*{padding-block:1px;border:0}td.prose:last-child{width:100%}"
    "td.prose:first-child{min-width:0}td.n:empty{display:none}"
    "td.n[data-label]:before{content:attr(data-label) ' ';color:var(--faint)}}\n";

static const char charts[] =
    "figure{margin:0 0 8px;min-width:0}figcaption{color:var(--faint);font-size:12px}\n"
    ".frame{padding:8px 14px 40px 50px}.frame>svg{display:block;width:100%;overflow:visible}"
    ".strip{height:190px}.square{aspect-ratio:1;height:auto}\n"
    "text{fill:var(--faint);font-size:11px}text.title{font-size:12px}"
    ".grid{stroke:var(--grid)}.border{fill:none;stroke:var(--rule)}\n"
    "path{fill:none;stroke:var(--c);stroke-width:1.6;stroke-linejoin:round;stroke-linecap:round;"
    "vector-effect:non-scaling-stroke}\n"
    "path.route{stroke-width:2.6}path.thin{stroke-width:1.1}path.heavy{stroke-width:4}"
    "path.area{fill:var(--c);fill-opacity:.14;stroke-width:1}"
    "path.dashed{stroke-dasharray:4 4;stroke-width:1}path.wash{fill:var(--c);fill-opacity:.14;"
    "stroke:none}\n"
    "circle{fill:var(--c);stroke:var(--card);stroke-width:1.5}\n"
    "text.label{fill:var(--c);font-weight:600;stroke:var(--card);stroke-width:3px;"
    "stroke-linejoin:round;paint-order:stroke}\n"
    ".legend{display:flex;flex-wrap:wrap;gap:4px 16px;align-items:center;color:var(--faint);"
    "font-size:12px}.legend i{display:inline-block;width:16px;height:3px;margin-right:6px;"
    "background:var(--c);vertical-align:middle}\n"
    ".legend .area{height:11px;border:1px solid var(--c);"
    "background:color-mix(in srgb,var(--c) 16%,transparent)}"
    ".legend .dot{width:9px;height:9px;border-radius:50%}"
    ".legend .dashed{height:0;border-top:1px dashed var(--c);background:none}"
    ".legend .heavy{height:5px}.legend .thin{height:1px}.legend .ramp i{height:9px;margin:0}\n";

/* Last, so that it prevails. Scaled down, a sheet is as wide as the layout needs. */
static const char paper[] =
    "@media print{body{zoom:.65;max-width:none;padding:0;background:none}"
    "figure,tr,.finding,.pair>section{break-inside:avoid}h2,h3{break-after:avoid}"
    ".controls>:not(output),.more{display:none}.pair{grid-template-columns:1fr 1fr}"
    ".scroll{overflow:visible}details::details-content{content-visibility:visible}"
    "summary{color:inherit;list-style:none}}\n";

void add_style_sheet(struct buffer *out)
{
    const char *const parts[] = {colors, layout, tables, charts, paper};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buffer_string(out, parts[i]);
}
