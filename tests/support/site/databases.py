"""Fixtures of the browser edition's IndexedDB databases."""

import gzip
import json

_FILL = """async (databases) => {
  for (const [name, stores] of Object.entries(databases)) {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
      for (const [store, rows] of Object.entries(stores)) {
        const made = opening.result.createObjectStore(store);
        for (const [key, value] of rows) {
          made.put(store === "blocks" ? Uint8Array.fromBase64(value) : value, key);
        }
      }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }
}"""


def read_fixture(path):
    """`databases` has each store's rows as [key, value], with a block's bytes in base64."""
    return json.loads(gzip.decompress(path.read_bytes()))


def fill_databases(page, databases):
    """`page` is any page of the site's origin on which the edition is not running."""
    page.evaluate(_FILL, databases)
