# Vega-Lite's `config`, for a picture that fills the width of a phone.
font: Noto Sans SC, Noto Sans CJK SC, PingFang SC, Microsoft YaHei, sans-serif
background: white
padding: 16
aria: false
view: {stroke: null}
title:
  {anchor: start, fontSize: 17, fontWeight: normal, color: "#111827", offset: 14, subtitleFontSize: 12,
   subtitleColor: "#6b7280", subtitlePadding: 5}
axis:
  {labelFontSize: 13, labelColor: "#374151", labelLimit: 135, labelPadding: 6, titleFontSize: 12,
   titleFontWeight: normal, titleColor: "#6b7280", titlePadding: 8, titleLimit: 260, gridColor: "#e5e7eb",
   domainColor: "#d1d5db", ticks: false}
axisX: {labelAngle: 0, labelOverlap: parity, labelSeparation: 8}
axisQuantitative: {tickCount: 4, domain: false}
axisTemporal: {grid: false}
legend:
  {orient: bottom, columns: 2, labelFontSize: 13, labelColor: "#374151", labelLimit: 160, titleFontSize: 12,
   titleFontWeight: normal, titleColor: "#6b7280", titleLimit: 300, symbolType: circle, symbolLimit: 20}
scale: {bandPaddingInner: 0.28}
range:
  category: ["#2563eb", "#f59e0b", "#059669", "#db2777", "#7c3aed", "#0891b2", "#dc2626", "#65a30d",
             "#92400e", "#6b7280"]
  heatmap: {scheme: blues}
mark: {color: "#2563eb"}
line: {strokeWidth: 2.5, point: true}
area: {opacity: 0.75}
arc: {innerRadius: 60, stroke: white, strokeWidth: 1.5}
rect: {stroke: white}
point: {filled: true, size: 50}
rule: {color: "#dc2626", strokeWidth: 1.5}
text: {color: "#111827", fontSize: 13}
