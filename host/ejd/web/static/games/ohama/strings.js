// The labels of Ohama's keeper, as [English, Japanese].

import { translator } from "../../i18n.js";

export const strings = {
  nobody: ["nobody", "なし"],
  holds: ["Who holds {city}", "{city}の支配"],
  end: ["End of the game", "ゲーム終了"],
  first: ["acts first", "先手"],

  chits: ["This turn's actions", "このターンの手番"],
  unrevealed: ["not revealed yet", "未公開"],
  "chit.march": ["March", "行軍"],
  "chit.recruit": ["Recruit", "増援"],
  "chit.card": ["Card", "札"],
  "chit.card-march": ["Card: march", "札で 行軍"],
  "chit.card-recruit": ["Card: recruit", "札で 増援"],
  "card.unused": ["Card ready", "札：未使用"],
  "card.locked": ["Card needs Wakyo", "札：倭京が必要"],
  "card.spare": ["Card: give up only", "札：捨てるのみ可"],
  "card.played": ["Card played", "札：使用済み"],
  "card.given-up": ["Card given up", "札：捨て札"],
  "card.blocked": ["Card not allowed", "札：使えず"],
  allowed: ["allowed", "容認"],
  void: ["Do not carry it out", "実行できません"],
  allow: ["Allow it anyway", "それでも認める"],
  plot: [
    "Plot three actions each, then tap each as it is revealed. {side} acts first.",
    "3手番ずつ計画し、公開した順にタップします。先手は{side}です。",
  ],
  remaining: ["Still to reveal: {sides}", "残りの手番：{sides}"],
  whoWon: ["No turns are left. Who has won?", "全ターン終了です。勝者はどちらですか？"],
  allRevealed: [
    "All revealed. Finish any combat, then go on.",
    "すべて公開しました。戦闘を済ませて次へ進みます。",
  ],
  attacks: ["Attacks…", "攻撃する…"],
  leaderLost: ["Leader lost", "指揮官喪失"],

  combat: ["{side} attacks", "{side}の攻撃"],
  attacker: ["attacker", "攻撃側"],
  defender: ["defender", "防御側"],
  strengths: ["Strengths of {side}'s units", "{side}の各部隊の戦力"],
  "strengths.example": ["each unit", "1部隊ずつ"],
  "strengths.bad": [
    "Type whole numbers from 0 to 99, with a space or + between them.",
    "0 から 99 の整数を、空白か + で区切って入力してください。",
  ],
  "strengths.help": ["Key in each unit as it is turned over.", "表にした部隊の戦力を1つずつ入力します。"],
  elsewhere: ["The other screen has just recorded: {line}", "もう一方の画面で記録されました：{line}"],
  erase: ["Remove the last unit", "最後の部隊を消す"],
  outcome: ["Outcome", "結果"],
  byTheRules: ["By the rules", "ルールどおり"],
  record: ["Record it", "記録する"],

  rules: ["Rules", "ルール"],

  "setUp.ask": ["Lay out the board, and say who acts first.", "盤を準備して、先手を選んでください。"],
  "setUp.ready": ["When the table is ready, go on to turn 1.", "準備ができたら第1ターンへ。"],
  checklist: ["The set-up and the deal", "配置と札配り"],
  whoFirst: ["Who acts first?", "先手はどちらですか？"],
  "whoFirst.help": [
    "No source says, so look in your rule book.",
    "参考資料にないため、説明書でご確認ください。",
  ],
  openPoints: ["Where the sources are silent", "資料で分からない点"],
  "openPoints.help": [
    "Settle these from your rule book. They are remembered.",
    "説明書に合わせて選ぶと、次の対局にも引き継がれます。",
  ],
  assuming: ["Assumed: {choice}", "不明（仮定：{choice}）"],
  goTo: ["Turn", "ターン"],
  extra: ["Add an action beyond the three", "3手番を超える行動を追加"],
};

export const t = translator(strings);
