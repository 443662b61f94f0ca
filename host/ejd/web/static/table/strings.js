// The words of the table view, as [English, Japanese].

import { translator } from "../i18n.js";

export const strings = {
  melee: ["Melee", "白兵戦"],
  arrows: ["Arrows", "弓矢"],
  shoots: ["{force} arrows", "{force}の弓矢"],
  kind: ["Kind of attack", "攻撃の種類"],

  next: ["Next press", "次の判定"],
  ready: ["Press PUSH", "PUSH を押してください"],
  "ready.hand": ["Tap the lamp that you rolled", "出目のランプをタップ"],
  "ready.help": [
    "Or first tap one bar of each side, for the odds and a verdict.",
    "先に両軍のバーを1本ずつタップすると、確率と結果が出ます。",
  ],
  "ready.tables": [
    "Or first tap a table, to log the roll with it.",
    "先に表をタップすると、その表の結果として記録されます。",
  ],
  "ready.contest": [
    "Or first tap each side’s strength, for the odds and a verdict.",
    "先に両軍の戦力をタップすると、確率と結果が出ます。",
  ],
  "second.strength": ["Now tap the strength of {force}", "次に{force}の戦力をタップ"],
  "strength.help": ["Tap once for each piece: they add up.", "駒ごとに1回タップすると、合計されます。"],
  colon: [": ", "："],
  "next.half": ["one side is picked", "片側だけ選択済み"],
  half: ["Only one side was picked", "片側しか選ばれていませんでした"],
  second: ["Now tap a bar of the {force}", "次に{force}のバーをタップ"],
  clear: ["Clear", "取り消す"],
  again: ["Same again", "もう一度"],
  correct: ["Change the pairing", "組み合わせを訂正"],
  attach: ["Add the pairing", "組み合わせを付ける"],
  nobody: ["no known bar", "判明しているバーにはなし"],
  noBar: ["no bar", "該当するバーなし"],
  someUnknown: [" (some bars are unknown)", "（不明なバーあり）"],
  only: ["{unit} (white)", "{unit}（白）"],
  onlyDamaged: ["{unit} (yellow)", "{unit}（黄）"],
  "covered.title": ["Bars over lamp {face}", "ランプ {face} にかかるバー"],

  amending: ["Lamp {face}, already rolled", "判定済みのランプ {face}"],
  "amending.help": [
    "Tap the bars, strengths or table that this roll was for.",
    "この判定に使ったバー、戦力、または表をタップしてください。",
  ],
  "amending.dropped": [
    "The chart was changed, so your correction was not saved.",
    "判定表が切り替わったため、訂正は保存されませんでした。",
  ],
  save: ["Save", "保存"],
  cancel: ["Cancel", "やめる"],
  detach: ["No pairing", "組み合わせを外す"],

  history: ["Rolls", "判定の記録"],
  "history.empty": ["No rolls yet.", "まだ判定はありません。"],
  older: ["Earlier rolls", "さらに前の記録"],
  unpaired: ["No pairing", "組み合わせなし"],
  "side.left": ["left button", "左ボタン"],
  "side.right": ["right button", "右ボタン"],
  "side.either": ["shared button", "共用ボタン"],
  "side.host": ["asked by the laptop", "パソコンからの要求"],
  fetched: ["fetched later", "後から取得"],
  virtual: ["virtual", "仮想"],
  hand: ["by hand", "手入力"],
  "hand.left": ["left side", "左側"],
  "hand.right": ["right side", "右側"],
  "assumed.footnote": ["Rests on an assumed rule", "仮定ルールによる結果"],
  attached: ["paired afterwards", "後から組み合わせ"],
  corrected: ["corrected", "訂正済み"],
  was: ["was: {before}", "訂正前：{before}"],

  "invite.title": ["Have the printed panel?", "実物のパネルはありますか？"],
  "invite.text": [
    "What is marked ? is unknown. Copying it takes a minute or two.",
    "「?」は不明な値です。お手元のパネルから1〜2分で写せます。",
  ],
  "invite.start": ["Copy my panel", "パネルを写す"],
  "invite.practice": ["Use a practice chart", "練習用を使う"],
  "invite.later": ["Later", "あとで"],

  edit: ["Edit chart", "判定表を編集"],
  print: ["Print card", "カードを印刷"],
};

export const t = translator(strings);
