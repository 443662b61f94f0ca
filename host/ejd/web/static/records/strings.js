import { translator } from "../i18n.js";

export const t = translator({
  backup: ["Backup", "バックアップ"],
  "backup.help": [
    "One file with all your records, to keep safe or to take to another laptop or phone.",
    "すべての記録を1つのファイルにします。保管用にも、別のパソコンやスマートフォンへの引っ越しにも使えます。",
  ],
  "backup.save": ["Save a backup", "バックアップを保存"],
  "backup.secrets": [
    "Include unfinished games with secrets. Their reports will say so.",
    "秘密のある対局中のものも含める（そのことは戦闘報告に残ります）",
  ],
  "backup.again": ["Save again, with secrets", "秘密も含めて保存し直す"],
  "backup.reported": [
    "If you include it, its report will say so.",
    "含めると、そのことが戦闘報告に残ります。",
  ],
  import: ["Import", "読み込み"],
  "import.help": [
    "A backup, a logbook or a game that someone sent. It is added to your records, and replaces nothing.",
    "バックアップ、記録簿、送られてきた対局を読み込みます。今の記録に追加するだけで、上書きはしません。",
  ],
  "import.choose": ["Choose a file", "ファイルを選ぶ"],
  "import.drop": ["or drop it here", "またはここにドロップ"],
  "import.differences": ["Look at these", "確認してください"],
  working: ["Working…", "処理中…"],
  resume: ["Open game {number}", "第{number}局を開く"],
  game: ["One game", "対局を送る"],
  "game.help": [
    "Your opponent imports the file, plays on, and sends it back.",
    "相手はファイルを読み込んで続きをプレイし、送り返せます。",
  ],
  "game.none": ["No game has been played yet.", "まだ対局がありません。"],
  "game.which": ["Game", "対局"],
  "game.save": ["Save this game as a file", "この対局をファイルに保存"],
  "game.file": ["Save as a file", "ファイルに保存"],
  "game.open": ["Open a game from a file", "ファイルから対局を開く"],
  export: ["Export the rolls", "出目の書き出し"],
  "export.help": [
    "Each roll with its verdict, game and turn. An export cannot be imported again.",
    "出目ごとに判定・対局・ターンを書き出します。このファイルを読み込み直すことはできません。",
  ],
  "export.which": ["Rolls", "対象"],
  "export.all": ["All rolls", "すべての出目"],
  "export.since": ["From this day on (optional)", "この日以降（省略可）"],
  csv: ["For a spreadsheet (CSV)", "表計算用（CSV）"],
  jsonl: ["JSON lines", "JSON Lines"],
});
