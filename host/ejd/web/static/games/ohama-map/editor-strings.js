// The labels of the scenario editor, as [English, Japanese].

import { translator } from "../../i18n.js";

export const strings = {
  intro: [
    "The published map, counters and cards are not ours to ship. If you own the game, enter them here once.",
    "製品版の地図・駒・札は収録していません。お持ちの方は、ここで一度入力すれば遊べます。",
  ],
  heading: ["An Ohama scenario", "進撃の大海人のシナリオ"],
  title: ["Title", "シナリオ名"],
  name: ["Name", "名前"],
  text: ["Its text", "本文"],
  english: ["{field} (English)", "{field}（英語）"],
  japanese: ["{field} (Japanese)", "{field}（日本語）"],
  either: ["One language is enough.", "どちらか一方の言語だけで構いません。"],
  invented: ["Invented, not copied from the published game", "製品版の写しではなく、創作である"],
  save: ["Save", "保存"],
  saved: ["Saved. The next game starts on it.", "保存しました。次の対局はこのシナリオで始まります。"],
  discard: ["Discard changes", "変更を破棄"],
  "discard.sure": ["Discard all that is not saved?", "保存していない変更をすべて破棄しますか？"],
  back: ["← Maps", "← マップ"],
  remove: ["Remove", "削除"],

  tool: ["What a tap does", "タップの動作"],
  boxes: ["Boxes", "マス"],
  roads: ["Roads", "道"],
  "boxes.help": [
    "Tap the paper to add a box, and a box to name it. Drag it, or use the arrow keys, to move it.",
    "地面をタップするとマスを追加、マスをタップすると編集します。ドラッグか矢印キーで動かせます。",
  ],
  "roads.help": [
    "Tap two boxes to join them, or to remove their road.",
    "2つのマスをタップすると道をつなぎます。もう一度で消えます。",
  ],
  addBox: ["Add a box", "マスを追加"],
  recruiting: ["Recruiting box", "増援マス"],
  holder: ["Held at the start by", "開始時の支配"],
  noScenery: ["Remove the lake and hills", "湖と山を消す"],

  leaders: ["Leaders", "指揮官"],
  side: ["Side", "陣営"],
  box: ["Starts at", "初期位置"],
  strength: ["Strength", "戦力"],
  prince: ["The prince: losing him loses the game", "皇子（失うと敗北）"],
  addLeader: ["Add a leader", "指揮官を追加"],
  mix: ["The recruits", "増援の駒"],
  "mix.of": ["{side}: each counter's strength ({count})", "{side}：各駒の戦力（{count}個）"],
  cards: ["Cards: {count} of {deck}", "札：{count}／{deck}枚"],
  effect: ["Effect", "効果"],
  amount: ["How many", "数"],
  copies: ["Copies", "枚数"],
  addCard: ["Add a card", "札を追加"],
  choose: ["Choose…", "選んでください"],
};

export const t = translator(strings);
