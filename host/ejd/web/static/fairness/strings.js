// The fairness view's labels, in English and Japanese. What a report says comes from the application.

import { translator } from "../i18n.js";

export const t = translator({
  scope: ["Which rolls", "対象"],
  all: ["All rolls", "すべて"],
  evening: ["Last evening", "直近のプレイ"],
  trial: ["Trial", "テスト"],
  file: ["A file", "ファイル"],
  loading: ["Counting the rolls…", "集計中…"],
  offer: ["Run a trial", "テストを行う"],
  figures: ["The figures", "詳しい数値"],
  face: ["face {face}: {count}", "{face} の目 {count}回"],

  "trial.title": ["A trial of both buttons", "左右のボタンのテスト"],
  "trial.again": ["Another trial", "もう一度テストする"],
  "trial.help": [
    "The animation is switched off, so each press lands at once. Press one button, then the other, as fast as you like. The rolls are logged as usual.",
    "演出を止めるので、押すとすぐに目が出ます。左、右の順に、好きな速さで押してください。出目は通常どおり記録されます。",
  ],
  "trial.byHand": [
    "Press one button of your own device, then the other, and tap the lamp that lit each time.",
    "お手持ちの判定装置のボタンを左、右の順に押し、そのたびに点いたランプをタップしてください。",
  ],
  "trial.start": ["{n} presses each, about {minutes} min", "各{n}回（約{minutes}分）"],
  "trial.paused": ["The trial is paused", "テストは一時停止中です"],
  "trial.resume": ["Go on", "続ける"],
  "trial.stop": ["Stop here", "ここでやめる"],
  "trial.undo": ["Take back", "取り消す"],
  "trial.early": [
    "Stopping early does not spoil the answers.",
    "途中でやめても、答えの信頼性は変わりません。",
  ],
  "trial.over": ["The trial is over", "テストは終了しました"],
  "trial.earlier": ["The trial before", "前回のテスト"],

  "file.title": ["Anyone’s rolls of any six-sided die", "お手持ちの6面ダイスの出目"],
  "file.help": [
    "Drop a file here, or paste or type the rolls: a list, a sheet, a log or six counts. Nothing is stored.",
    "ファイルをドロップするか、出目を貼り付け、または入力してください（一覧、表、ログ、6つの目の回数）。保存はされません。",
  ],
  "file.text": ["Rolls or counts", "出目または回数"],
  "file.judge": ["Judge these", "調べる"],
  "file.choose": ["Choose a file", "ファイルを選ぶ"],
  "file.which": ["Suggested readings:", "読み方の候補："],
  "file.tapColumn": ["Tap each column that holds the rolls.", "出目の入っている列をタップしてください。"],
  "file.tapNumber": ["Tap the number that is the roll.", "出目にあたる数字をタップしてください。"],
  "file.column": ["Column {n}", "{n}列目"],
  "file.report": ["Show the report", "結果を見る"],
  "file.otherwise": ["Read it another way", "読み方を選び直す"],
});
