// The panel that says what the preview is doing, and what stopped a build.

// In a shadow tree, so that the page's styles and the panel's leave each other alone.
const host = document.createElement("td-preview");
host.attachShadow({ mode: "open" }).innerHTML = `
  <style>
    section { position: fixed; z-index: 10000; inset: auto 0 0; max-height: 40vh; overflow: auto; padding: 12px 20px;
      border-top: 4px solid #e69f00; background: #1b2733; color: #fff; font: 16px/1.4 system-ui, sans-serif; }
    section.failed { border-color: #d55e00; }
    section.brief { inset: auto 12px 12px auto; padding: 4px 12px; border: 0; border-radius: 4px; }
    section.brief :is(button, pre) { display: none; }
    button { float: right; font: inherit; cursor: pointer; }
    pre { margin: 12px 0 0; white-space: pre-wrap; overflow-wrap: anywhere; font: 14px/1.45 ui-monospace, monospace; }
    @media print { section { display: none; } }
  </style>
  <section hidden role="status"><button type="button">Hide</button><strong></strong><pre></pre></section>`;
const [panel, button, heading, details] = host.shadowRoot.querySelectorAll("section, button, strong, pre");
button.addEventListener("click", () => {
  panel.hidden = true;
});
// The speaker view holds the upcoming slide in a frame, which needs no panel of its own.
if (window === window.top) document.body.append(host);

let shown;
export function showStatus({ headline, report = "", failed = false }) {
  if (shown === headline + report) return;
  shown = headline + report;
  heading.textContent = headline;
  details.textContent = report;
  panel.classList.toggle("failed", failed);
  panel.classList.toggle("brief", !report);
  panel.hidden = !headline;
}
