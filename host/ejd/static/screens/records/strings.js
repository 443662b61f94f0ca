import { translator } from "../../lib/i18n.js";
import { msg } from "../../lib/messages.js";

export const t = translator({
  backup: msg("Backup"),
  "backup.help": msg("One file with all your records, to keep safe or to take to another laptop or phone."),
  "backup.save": msg("Save a backup"),
  "backup.secrets": msg("Include unfinished games with secrets. Their reports will say so."),
  "backup.again": msg("Save again, with secrets"),
  "backup.reported": msg("If you include it, its report will say so."),
  import: msg("Import"),
  "import.help": msg(
    "A backup, a logbook or a game that someone sent. It is added to your records, and replaces nothing.",
  ),
  "import.choose": msg("Choose a file"),
  "import.drop": msg("or drop it here"),
  "import.differences": msg("Check these differences"),
  working: msg("Working…"),
  resume: msg("Open game {number}"),
  game: msg("Send a game"),
  "game.help": msg("Your opponent imports the file, plays on, and sends it back."),
  "game.none": msg("No game has been played yet."),
  "game.which": msg("Game"),
  "game.save": msg("Save this game as a file"),
  "game.file": msg("Save as a file"),
  "game.open": msg("Open a game from a file"),
  export: msg("Export the rolls"),
  "export.help": msg(
    "Each roll with its verdict, game and turn. An export is not a backup: it cannot be imported.",
  ),
  "export.which": msg("Rolls", "which to export"),
  "export.all": msg("All rolls"),
  "export.since": msg("From this day on (optional)"),
  csv: msg("For a spreadsheet (CSV)"),
  jsonl: msg("JSON lines"),
});
