import { translator } from "../../static/lib/i18n.js";
import { msg } from "../../static/lib/messages.js";

/** @type {Record<string, import("../../static/lib/events.js").Words>} */
export const words = {
  starting: msg("Starting…"),
  "companion.loading": msg("The logbook is still loading. PUSH works meanwhile."),
  "failed.browser": msg("This browser cannot run ejd. Use a recent Chrome, Edge, Firefox or Safari."),
  "failed.download": msg("The download did not finish. Check your network: the page keeps trying."),
  "failed.newer": msg(
    "The logbook in this browser was saved by a newer ejd. Nothing was changed. Open the newer version.",
  ),
  reload: msg("Reload"),
  "logbook.save": msg("Save the logbook's file"),
  "logbook.setAside": msg("Save the file and start a new logbook"),
  "tab.taken": msg("ejd is open in another tab or window. Only one at a time can use the logbook."),
  "tab.takeOver": msg("Use it here"),
  "storage.refused": msg(
    "This browser blocks storage, so your records will be lost when this page closes. Allow site data, or save a backup before you leave.",
  ),
  "storage.full": msg(
    "This browser's storage is full, so new rolls and steps are not being stored. Save a backup now, then free some space: storing resumes by itself.",
  ),
  "storage.failing": msg(
    "This browser has stopped storing new rolls and steps. Save a backup now, then reload the page and import it.",
  ),
  "storage.private": msg("This looks like a private window: the logbook is erased when it closes."),
  "home.persistent": msg("Your logbook is only in this browser."),
  "home.erasable": msg("Your logbook is only in this browser, which may erase it."),
  backup: msg("Save a backup"),
  licences: msg("Licences"),
  "licences.failed": msg("The licences are not downloaded yet. Go online, and try again."),
  close: msg("Close"),
  updated: msg("A new version is ready. Your logbook is kept."),
  connect: msg("Connect"),
  "connect.other": msg("Choose another Pico"),
  "connect.help": msg(
    "Plug the Pico in, press Connect, and choose “Board in FS mode” or the USB serial device. This browser remembers it.",
  ),
  "connect.none": msg(
    "No Pico was chosen. If the list was empty, try another cable: many only charge. A new Pico needs its firmware first.",
  ),
  "connect.android": msg(
    "On many Android devices the browser lists only Bluetooth ports, so a Pico on USB does not appear. If Connect shows an empty list, use Chrome or Edge on a computer. A Pico still works by itself.",
  ),
  "connect.unsupported": msg(
    "This browser has no Web Serial, so it cannot connect to a Pico. Use Chrome or Edge on a computer: no iPhone or iPad can connect. A Pico still works by itself.",
  ),
  "connect.insecure": msg(
    "To connect a Pico, open this page from an https address or from a file, in Chrome or Edge on a computer. Web Serial works only there.",
  ),
};

export const t = translator(words);
