// <kit-chart data-figure="…"> draws a plotly figure, and follows its size and the colour scheme.
const NARROWEST_CELL = 27;

// A heatmap too wide for a phone shows the columns around the chosen one, or else only colours.
function windowed(figure, width) {
  const [{ type, x }] = figure.data;
  const fits = Math.floor((width - 50) / NARROWEST_CELL);
  if (type !== "heatmap" || x.length <= fits) return figure;
  if (!figure.layout.meta) return delete figure.data[0].texttemplate, figure;
  const first = Math.max(0, Math.min(x.length - fits, figure.layout.meta.column - (fits >> 1)));
  figure.layout.xaxis.range = [first - 0.5, first + fits - 0.5];
  return figure;
}

class KitChart extends HTMLElement {
  static observedAttributes = ["data-figure"];
  #sizes = new ResizeObserver(() => this.draw());
  #scheme = matchMedia("(prefers-color-scheme: dark)");
  #redraw = () => this.draw();
  #drawn = "";

  connectedCallback() {
    this.#sizes.observe(this);
    this.#scheme.addEventListener("change", this.#redraw);
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
    this.#scheme.removeEventListener("change", this.#redraw);
  }

  attributeChangedCallback() {
    this.draw();
  }

  async draw() {
    await window.kitPlotly;
    const width = this.clientWidth;
    if (!width || !window.Plotly) return;
    const { color, fontFamily: family } = getComputedStyle(this);
    const wanted = [width, color, this.dataset.figure].join();
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    const { data, layout } = windowed(JSON.parse(this.dataset.figure), width);
    const clear = "rgba(0,0,0,0)";
    const look = {
      width,
      font: { color, family, size: width < 420 ? 11 : 13 },
      paper_bgcolor: clear,
      plot_bgcolor: clear,
      hoverlabel: { bgcolor: "#26211b", bordercolor: "#26211b", font: { color: "#fff" } },
    };
    const fresh = !this.firstChild;
    const plot = this.firstChild ?? this.appendChild(document.createElement("div"));
    const config = { displayModeBar: false, showSendToCloud: false, doubleClick: false };
    await Plotly.react(plot, data, { ...layout, ...look }, config);
    if (!fresh) return;
    plot.on("plotly_click", ({ points: [{ x, y }] }) =>
      this.dispatchEvent(new CustomEvent("point", { bubbles: true, detail: [x, y] })),
    );
  }
}

if (!customElements.get("kit-chart")) customElements.define("kit-chart", KitChart);
