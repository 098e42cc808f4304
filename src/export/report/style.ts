import { PRINTED } from "./evidence";

export const STYLE = `
:root{--ink:#16202e;--soft:#55606f;--line:#dfe3e9;--wash:#f5f7fa;--accent:#1f4fb2}
.critical{--tone:#8f1230}.high{--tone:#c62f24}.medium{--tone:#a85d00}.low{--tone:#2a6a9e}.info{--tone:#5f6b7a}
.good{--tone:#17794a}.accent{--tone:var(--accent)}
*{box-sizing:border-box;margin:0}
html{font:15px/1.5 system-ui,-apple-system,"Segoe UI",Roboto,Helvetica,Arial,sans-serif;color:var(--ink);background:#eef1f5;
-webkit-print-color-adjust:exact;print-color-adjust:exact}
body{max-width:62rem;margin:2rem auto;padding:3rem 3.5rem;background:#fff;border-top:6px solid var(--accent);
box-shadow:0 1px 4px #0002;overflow-wrap:anywhere}
a{color:var(--accent);text-decoration:none}a:hover,.meta a{text-decoration:underline}.meta a{color:inherit}
code{font:.8rem ui-monospace,Menlo,Consolas,monospace;color:var(--soft)}
h1{font-size:2.2rem;line-height:1.15;letter-spacing:-.02em}
h2{font-size:1.45rem;margin-top:2.8rem;letter-spacing:-.01em}
h3{font-size:1.08rem;line-height:1.35}
h3.area{margin:1.6rem 0 .4rem}
.kicker,th,.advice b{font-size:.72rem;font-weight:700;letter-spacing:.07em;text-transform:uppercase;color:var(--soft)}
.kicker{color:var(--accent);margin-bottom:.3rem}
.meta,.lead,.more,footer{color:var(--soft)}.meta{margin-top:.35rem;font-size:.92rem}
.verdict{margin-top:1rem;font-size:1.1rem}
.sender{display:flex;flex-wrap:wrap;gap:.6rem 1.5rem;justify-content:space-between;align-items:center;margin-bottom:1.6rem;
padding-bottom:1.2rem;border-bottom:1px solid var(--line);color:var(--soft)}.sender b{color:var(--ink)}
.sender img{height:3.4rem;max-width:16rem;object-fit:contain;object-position:left}
.note{margin-top:1rem;padding:.7rem 1rem;border-left:4px solid var(--accent);background:var(--wash);white-space:pre-line}
.masthead{display:flex;gap:2.5rem;justify-content:space-between;align-items:center}
.masthead .gauge{flex:0 0 8.2rem}.masthead figcaption{font-weight:600;font-size:1rem}
.gauge{text-align:center;font-size:.82rem;line-height:1.3}.gauge small{display:block;color:var(--soft)}
.gauge svg{display:block;margin:0 auto .4rem}
.gauge circle{fill:none;stroke-width:8}.track{stroke:var(--line)}.arc{stroke:var(--tone);stroke-linecap:round}
.gauge text{font-size:31px;font-weight:700;fill:var(--tone)}
.areas{display:grid;grid-template-columns:repeat(8,1fr);gap:1rem .2rem;margin-top:1.6rem;padding:1.2rem .8rem;
background:var(--wash);border-radius:10px}.areas svg{width:3.7rem}
aside{margin-top:1rem;padding:.7rem 1rem;border-left:4px solid #d98a1c;background:#fff8ec;font-size:.92rem}
.tag{display:inline-block;min-width:4.4rem;padding:.1rem .4rem;margin-right:.3rem;border-radius:4px;background:var(--tone);
color:#fff;font-size:.74rem;font-weight:600;text-align:center;white-space:nowrap}
.fixes{list-style:none;padding:0;counter-reset:fix}
.fixes>li{position:relative;margin-top:.9rem;padding:1.1rem 1.3rem 1rem 3.7rem;border:1px solid var(--line);border-radius:10px}
.fixes>li::before{counter-increment:fix;content:counter(fix);position:absolute;left:1.1rem;top:.95rem;width:1.8rem;
line-height:1.8rem;border-radius:50%;background:var(--ink);color:#fff;font-weight:700;text-align:center}
.advice{display:grid;grid-template-columns:1fr 1fr;gap:.6rem 2rem;margin:.7rem 0 .5rem;font-size:.93rem}
.advice ol{padding-left:1.2rem}
summary{cursor:pointer;color:var(--accent);font-size:.92rem}
.finding{border-top:1px solid var(--line)}
.finding>summary{display:flex;gap:.6rem;align-items:baseline;padding:.55rem .2rem;color:inherit;font-size:1rem;list-style:none}
.finding>summary::-webkit-details-marker{display:none}.finding>summary:hover,.finding:target>summary{background:var(--wash)}
.finding>summary::after{content:"+";width:1rem;color:var(--soft);text-align:center}.finding[open]>summary::after{content:"−"}
.title{flex:1;font-weight:500}.title code{margin-left:.3rem}
.count{font-weight:600;font-variant-numeric:tabular-nums;white-space:nowrap}
.body{padding:0 .2rem 1rem 5.5rem}.body .advice{margin-top:0}
table{width:100%;margin-top:.5rem;border-collapse:collapse;table-layout:fixed;font-size:.86rem}
th,td{padding:.35rem .6rem;text-align:left;vertical-align:top;border-bottom:1px solid var(--line)}
th{background:var(--wash)}td span{display:block}td a,q{unicode-bidi:isolate}
.evidence th:first-child:not(:last-child){width:38%}
.more{margin:.3rem .6rem 0;font-size:.82rem}.on-paper{display:none}
.rules code{display:inline-block;margin-right:.6rem}
.totals{display:flex;flex-wrap:wrap;gap:.6rem 1.5rem;margin-top:.9rem;padding:.9rem 1.1rem;background:var(--wash);border-radius:10px}
.totals div{flex:1 0 4.5rem}.totals dt{color:var(--soft);font-size:.82rem}.totals dd{font-size:1.35rem;font-weight:700;white-space:nowrap}
.charts{display:grid;grid-template-columns:1fr 1fr;gap:.9rem;margin-top:.9rem}
.chart{padding:.9rem 1.1rem;border:1px solid var(--line);border-radius:10px}
.chart figcaption{margin-bottom:.4rem;font-weight:600}.chart svg{display:block}
.chart rect{fill:var(--tone)}.chart text{font-size:13px;fill:var(--soft)}.chart .value{fill:var(--ink);font-weight:600}
footer{margin-top:3rem;padding-top:1rem;border-top:1px solid var(--line);font-size:.82rem}
@media screen and (max-width:44rem){
body{margin:0;padding:1.5rem 1rem}h1{font-size:1.5rem}.masthead{gap:1rem}.masthead .gauge{flex-basis:5rem}
.areas{grid-template-columns:repeat(4,1fr)}.advice,.charts{grid-template-columns:1fr}.body{padding-left:.2rem}
.title code{display:none}.fixes>li{padding-left:1.1rem}.fixes h3{padding-left:2.4rem}}
@page{size:A4;margin:16mm 15mm 18mm;@bottom-right{content:counter(page) " / " counter(pages);font:8pt sans-serif;color:#55606f}}
@media print{
html{font-size:9.5pt;background:none}body{max-width:none;margin:0;padding:1.5rem 1px 0;box-shadow:none}
details::details-content{content-visibility:visible}
.fixes summary,.finding>summary::after,.on-screen,.evidence tbody tr:nth-child(n+${PRINTED + 1}){display:none}
summary{list-style:none;color:inherit}.on-paper{display:block}
h2,h3,.lead{break-after:avoid}.fixes>li,.finding,#site,tr{break-inside:avoid}}
`;
