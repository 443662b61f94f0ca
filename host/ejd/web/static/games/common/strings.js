// The words that every game's view shares, as [English, Japanese].

import { translator } from "../../i18n.js";

export const strings = {
  intro: [
    "Just to roll, you need no game: use the Table tab.",
    "判定だけなら、対局を始めずに「判定」タブをお使いください。",
  ],
  start: ["New game", "新しい対局"],
  kept: ["Your games", "これまでの対局"],
  "kept.all": ["Show all {count}", "{count} 局すべてを表示"],
  onTable: ["on the table", "表示中"],
  numbered: ["Game {number} · ", "第{number}局　"],
  resume: ["Resume", "再開"],
  open: ["Open", "開く"],
  versus: [" against ", " 対 "],
  noView: [
    "This game's view could not be loaded. Reload the page.",
    "このゲームの画面を読み込めません。再読み込みしてください。",
  ],

  turns: ["Turns", "ターン"],
  undo: ["Undo", "戻す"],
  "undo.what": ["Undo: {what}", "取り消す：{what}"],
  story: ["The game so far, newest first", "これまでの経過（新しい順）"],
  report: ["Report", "戦闘報告"],
  all: ["All games", "対局一覧"],
  another: ["Another game", "次の対局へ"],

  note: ["Note", "メモ"],
  "note.help": [
    "It goes into the report, at this point of the game.",
    "戦闘報告の、いまの時点に書き込まれます。",
  ],
  "note.add": ["Add the note", "メモを追加"],

  rulings: ["Overrule", "裁定・設定"],
  "rulings.help": [
    "The board has the last word. Change anything: the record says that you did.",
    "正しいのは卓上です。何でも変更でき、変更したことは記録に残ります。",
  ],
  endNow: ["End the game now", "ここで対局を終える"],
  playOn: ["Play on", "続行する"],
  players: ["Players, if you like", "プレイヤー名（任意）"],
  playedBy: ["Who plays {side}", "{side}の担当"],
  notNumber: [
    "“{typed}” was not saved. Type a whole number from 0 to {most}.",
    "「{typed}」は保存されていません。0 から {most} の整数を入力してください。",
  ],

  "chart.edit": ["Edit this game's chart", "この対局の判定表を編集"],
};

export const t = translator(strings);
