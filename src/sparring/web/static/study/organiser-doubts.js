import { byId, element } from "../shared/dom.js";
import { labelCells } from "./organiser-tables.js";

/** @typedef {{label: string, begun: number, doubts: Record<string, number>}} VersionDoubts */

/**
 * The table of matches that may not have been played.
 *
 * @param {VersionDoubts[]} versions
 */
export function showDoubts(versions) {
  byId("outside", HTMLElement).hidden = versions.length === 0;
  const causes = Object.keys(versions[0]?.doubts ?? {});
  const headings = ["all matches begun", ...causes].map((text) =>
    element("th", { class: "number" }, text[0].toUpperCase() + text.slice(1)),
  );
  const rows = versions.map(({ label, begun, doubts }) => {
    const counts = Object.values(doubts).map((count) =>
      element("td", { class: count ? "number doubt" : "number" }, String(count)),
    );
    const all = element("td", { class: "number" }, String(begun));
    return element("tr", {}, element("td", {}, label), all, ...counts);
  });
  byId("doubts", HTMLElement).replaceChildren(
    element("thead", {}, element("tr", {}, element("th", {}, "Version"), ...headings)),
    element("tbody", {}, ...rows),
  );
  labelCells(byId("doubts", HTMLElement));
}
