/** The address of a chart's editor, which asks first about the row with this key.
 * @param {string} chartId @param {string} [key] */
export function editAddress(chartId, key) {
  return `#charts/edit/${[chartId, ...(key ? [key] : [])].map(encodeURIComponent).join("/")}`;
}
