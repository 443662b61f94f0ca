// The words of Dan-no-ura's view, as [English, Japanese].

import { latest } from "../../api.js";
import { translator } from "../../i18n.js";
import shared from "../../strings.js";

export const strings = {
  turn: ["Turn {turn}", "第{turn}ターン"],
  phases: ["{side} phases", "{side}のフェイズ"],
  move: ["Move", "移動"],
  arrows: ["Arrows", "弓矢"],
  melee: ["Melee", "白兵戦"],
  "phase.move": ["{side} move", "{side}の移動"],
  "phase.arrows": ["{side} arrows", "{side}の弓矢"],
  "phase.melee": ["{side} melee", "{side}の白兵戦"],

  "tide.heike": ["Tide with the Heike", "潮は平家に有利"],
  "tide.genji": ["Tide with the Genji", "潮は源氏に有利"],
  "tide.null": ["Slack tide", "潮止まり"],
  "tide.short.heike": ["Heike tide", "平家の潮"],
  "tide.short.genji": ["Genji tide", "源氏の潮"],
  "tide.short.null": ["slack", "潮止まり"],
  "costs.running": [
    "A hex: {with} with it, {across} across, {against} against",
    "1ヘクス：順潮 {with}・横潮 {across}・逆潮 {against}",
  ],
  "costs.slack": ["A hex: {slack} in any direction", "1ヘクス：どの方向も {slack}"],
  allowances: ["Move {healthy}, damaged {damaged}", "移動力 {healthy}（損傷 {damaged}）"],
  "through.add": ["Ship over the western line ({count} of 2)", "船が西の線を突破（{count}／2）"],

  damagedOnes: ["Damaged", "損傷した兵"],
  "count.healthy": ["{count} healthy", "無傷 {count}"],
  "count.damaged": ["{count} damaged", "損傷 {count}"],
  barLength: ["bar {bar}", "バー {bar}"],

  "how.move": ["Move the ships on your board.", "盤上の船を動かしてください。"],
  "how.marking": [
    "Move the ships on your board, and tap each one here.",
    "盤上の船を動かし、動かした部隊をここでタップします。",
  ],
  "how.arrows": [
    "Tap the archer and the target, then press PUSH.",
    "射る部隊と目標をタップして、PUSH を押します。",
  ],
  "how.melee": ["Tap the two units, then press PUSH.", "戦う2部隊をタップして、PUSH を押します。"],
  second: ["Now tap the {side} unit", "次に{side}の部隊をタップ"],
  which: ["Arrows or melee?", "弓矢ですか、白兵戦ですか？"],
  versus: [" against ", " 対 "],
  overtaken: [
    "The game has moved on, so the units that you tapped are no longer picked.",
    "対局が進んだため、タップした駒の選択は解除されました。",
  ],
  clear: ["Clear", "やめる"],
  again: ["Same again", "同じ組み合わせでもう一度"],
  stray: ["Nobody is harmed", "損害はありません"],
  "stray.help": [
    "This roll has no fight. Tap two units, then use it or press again.",
    "この判定には戦闘がありません。2部隊をタップして、この目を使うか押し直してください。",
  ],
  useSpare: ["Use the {face} rolled", "出た {face} を使う"],
  "bar.once": [
    "In no source: see your panel. You are asked once.",
    "公開資料にない値です。パネルをご覧ください（入力は一度だけ）。",
  ],
  "bar.white": ["{name}: how many columns does the white bar cover?", "{name}の白いバーは何列ですか？"],
  "bar.yellow": ["{name}: how many columns does the yellow bar cover?", "{name}の黄色いバーは何列ですか？"],
  "bar.columns": ["Columns", "列数"],

  rules: ["This phase's rules", "このフェイズのルール"],
  "rule.zones": [
    "Entering an enemy's zone of control, the six hexes round it, ends the move.",
    "敵の支配地域（周囲6ヘクス）に入ったら、移動は終了します。",
  ],
  "rule.leaving": [
    "To leave one, first step to a hex outside every enemy zone.",
    "離脱するには、まずどの敵の支配地域でもないヘクスへ出ます。",
  ],
  "rule.yoshitsune": ["Yoshitsune ignores zones of control.", "義経は支配地域を無視します。"],
  "rule.stacking": ["No stacking: one unit to a hex.", "スタック禁止。1ヘクスに1部隊です。"],
  "rule.coast": [
    "The rules leave coast hexes open; our source plays them as impassable.",
    "海岸ヘクスはルールに規定がなく、参考資料では進入不可としています。",
  ],
  "rule.fire": [
    "The target is two hexes away in a straight line, with no unit between.",
    "目標は直線上の2ヘクス先で、間に部隊がいないこと。",
  ],
  "rule.hits": [
    "A hit damages a healthy unit and eliminates a damaged one. The archer is never hurt.",
    "命中すると、無傷なら損傷、損傷なら除去。射た側に損害はありません。",
  ],
  "rule.adjacent": ["The enemy must be adjacent.", "隣接する敵が相手です。"],
  "rule.loser": [
    "The loser, attacker or not, is eliminated. Under both bars it is a draw.",
    "負けた側は攻撃側でも除去。両方のバーがある列は引き分けです。",
  ],
  "rule.attacks": [
    "How often a unit may attack is in your rule sheet; the page sets no limit.",
    "1部隊が攻撃できる回数は説明書をご覧ください。この画面では制限しません。",
  ],
  victory: ["Victory", "勝利条件"],
  "rule.genjiWin": [
    "Genji: destroy Emperor Antoku, get two ships over the western line, or win on points.",
    "源氏：安徳天皇を除去する、2隻が西の線を越える、または得点で勝つ。",
  ],
  "rule.heikeWin": [
    "Heike: wipe out the Genji, or win on points.",
    "平家：源氏を全滅させる、または得点で勝つ。",
  ],
  "rule.points": [
    "Points for units destroyed are counted after turn 5, and the higher total wins.",
    "除去した部隊の得点を第5ターン終了後に数え、多い側が勝ちます。",
  ],

  "setUp.ask": [
    "Lay out the fleets, and say which row Antoku uses. The rest can wait.",
    "船を並べ、安徳天皇の行を選んでください。ほかは後からでも構いません。",
  ],
  "setUp.ready": [
    "When the fleets are laid out, go on to turn 1. The Heike move first.",
    "船を並べたら第1ターンへ。平家が先に動きます。",
  ],
  onBoard: ["On the board", "盤上の配置"],
  "rule.formations": [
    "16 Heike and 18 Genji, each side in three formations, with a leader of your choice at the head of each.",
    "平家16、源氏18。両軍とも3つの隊に分け、各隊の先頭に好きな武将を置きます。",
  ],
  "rule.white": ["White side up is healthy; yellow is damaged.", "白い面が無傷、黄色い面が損傷です。"],
  antoku: ["Which row does Emperor Antoku use?", "安徳天皇はどの行で戦いますか？"],
  "antoku.help": [
    "No source says, so look at your panel. Your answer is remembered.",
    "公開資料にないため、パネルでご確認ください。答えは次の対局にも引き継がれます。",
  ],
  "antoku.harmed": ["It has losses. Correct them first.", "損害のある行です。先に状態を直してください。"],
  "bars.missing": [
    "Your chart lacks some bars or names. A fight asks for the bar it needs.",
    "判定表に未入力のバーや名前があります。バーは戦闘で必要になったときに尋ねます。",
  ],
  "bars.copy": ["Copy the panel now", "いまパネルを写す"],
  marks: ["Mark who has moved, shot and fought", "移動・射撃・攻撃済みの印を付ける"],
  "marks.help": [
    "Tap a unit once it has moved. Fights mark themselves.",
    "移動を終えた部隊をタップします。戦闘の印は自動で付きます。",
  ],

  points: ["Points for each unit destroyed", "除去した部隊1つあたりの得点"],
  "points.later": [
    "From your rule sheet: now, or when they are needed.",
    "説明書の値です。必要になってからでも入力できます。",
  ],
  pointsFor: ["Points for {name}", "{name}の得点"],
  count: ["Count points", "得点計算"],
  "count.ask": [
    "No source gives the values. Copy the missing ones from your rule sheet; they are remembered.",
    "得点は公開資料にありません。空欄を説明書から写してください。次の対局にも引き継がれます。",
  ],
  scores: ["{side} score", "{side}の得点"],
  noneDestroyed: ["No enemy destroyed.", "除去した敵はありません。"],

  forces: ["Forces", "両軍の状態"],
  fewer: ["one fewer {condition}", "{condition}を1減らす"],
  more: ["one more {condition}", "{condition}を1増やす"],
  goTo: ["Turn and phase", "ターンとフェイズ"],
};

/** A translator of these words, the keeper's, and those that the game's state brings from the rules. */
export function borrowing(own) {
  return (key, values = {}) => {
    const table = [own, strings, latest.game?.state?.words ?? {}, shared].find((words) => key in words);
    return translator(table)(key, values);
  };
}

export const t = borrowing({});
