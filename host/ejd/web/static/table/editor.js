// The editor is on the Charts tab. Its released address leads there.

import { editAddress } from "../charts/address.js";

/** @param {{id: string}} chart @param {string} first */
export function editor(chart, first) {
  location.replace(editAddress(chart.id, first));
  return [];
}
