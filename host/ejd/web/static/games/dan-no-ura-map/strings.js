// The words of Dan-no-ura on the map, as [English, Japanese]. It has the keeper's too.

import { borrowing } from "../dan-no-ura/strings.js";

export const FORCES = /** @type {const} */ (["heike", "genji"]);
export const SEATS = /** @type {const} */ ({ heike: "left", genji: "right" });
export const ENEMY = /** @type {const} */ ({ heike: "genji", genji: "heike" });

export const strings = {
  "play.heike": ["Play the Heike", "平家で対戦"],
  "play.genji": ["Play the Genji", "源氏で対戦"],
  "play.both": ["Play both sides", "両軍を操作"],
  board: [
    "The map. Arrow keys move the cursor and Enter chooses. S chooses the next ship, and T points at its next target.",
    "マップ。矢印キーでカーソルを動かし、Enter で選びます。S で次の船、T で次の目標へ移ります。",
  ],
  keys: [
    "Keys on the map: arrows and Enter; S for the next ship, T for its targets; + and − zoom. A or L is PUSH.",
    "マップのキー操作：矢印と Enter、S で次の船、T で目標、+ と − で拡大縮小。A か L が PUSH です。",
  ],
  invented: ["invented", "創作"],
  cost: ["costs {cost}", "コスト {cost}"],
  odds: ["{wins} lamps win, {losses} lose", "勝ち {wins}・負け {losses}"],
  tally: ["{afloat} afloat · {points} pt", "{afloat}隻・{points}点"],
  crossed: ["{count} over the line", "突破 {count}隻"],

  "ask.setUp": [
    "Tap a ship to sail. Until then, leaders may change formations.",
    "船をタップして出航します。それまでは武将の隊を入れ替えられます。",
  ],
  "ask.wait": [
    "Tap a leader to change his formation, or go on to turn 1.",
    "武将をタップすると隊を入れ替えられます。よければ第1ターンへ。",
  ],
  "ask.move": ["Tap a ship, then a hex.", "船、行き先の順にタップします。"],
  "ask.attack": ["Tap a ringed ship, then its target.", "輪の付いた船、目標の順にタップします。"],
  "ask.none": ["No ship has anything left to do.", "行動できる船はもうありません。"],
  "ask.hex": ["Tap a hex. Its number is the cost.", "行き先をタップ。数字はコストです。"],
  "ask.arrows": ["Tap a target. It shows the chance of a hit.", "目標をタップ。数字は命中する確率です。"],
  "ask.melee": [
    "Tap a target. It shows the lamps that win : lose.",
    "目標をタップ。数字は「勝つ目：負ける目」の数です。",
  ],
  "ask.place": ["Tap the hex in which to put it.", "置くヘクスをタップしてください。"],
  facts: ["Bars {white} / {yellow} · {points} pt", "バー {white}／{yellow}・{points}点"],
  nextShip: ["Next ship ({count})", "次の船（{count}）"],
  swap: ["⇄ {name}", "⇄ {name}"],
  "swap.long": ["Change formations with {name}", "{name}と隊を入れ替える"],
  computer: ["The computer's turn", "コンピューターの手番"],
  "press.computer": ["Roll for the computer", "代わりに判定してください"],
  hurry: ["Faster", "早送り"],

  chart: ["Bars and points", "バーと得点"],
  settings: ["What no source settles", "資料にないルール"],
  settle: ["This is the rule", "このルールで確定"],
  ship: ["Ship", "船"],
  rested: ["Let it act again", "未行動に戻す"],
  place: ["Put it in another hex", "別のヘクスに置く"],

  review: ["Step through the game", "対局を振り返る"],
  "review.back": ["One step back", "1手戻る"],
  "review.on": ["One step on", "1手進む"],

  "maps.intro": [
    "The real map is unpublished. If you own the game, trace your board from a photo.",
    "原作のマップは公開されていません。お持ちの方は、盤の写真からなぞって作れます。",
  ],
  "sign..": ["Sea", "海"],
  "sign.#": ["Land", "陸"],
  "sign.,": ["Coast", "海岸"],
  "sign.<": ["Beyond the line", "線の向こう"],
  "sign.x": ["Off the board", "盤外"],
  "sign.h": ["Heike", "平家"],
  "sign.H": ["Heike leader", "平家の武将"],
  "sign.A": ["Antoku", "安徳天皇"],
  "sign.g": ["Genji", "源氏"],
  "sign.G": ["Genji leader", "源氏の武将"],
  "trace.board": [
    "The map being traced. Arrow keys move the cursor, and Enter paints.",
    "作成中のマップ。矢印キーでカーソルを動かし、Enter で塗ります。",
  ],
  "trace.1": ["1 Line up", "1 位置合わせ"],
  "trace.2": ["2 Paint", "2 塗る"],
  "trace.3": ["3 Ships", "3 船とルール"],
  "trace.steps": ["Steps", "手順"],
  "trace.photo": ["Choose a photo of the board", "盤の写真を選ぶ"],
  "trace.noPhoto": ["Remove the photo", "写真を外す"],
  "trace.private": [
    "The photo stays in this browser. It is no part of the map.",
    "写真はこのブラウザーの中だけに残り、マップには含まれません。",
  ],
  "trace.badPhoto": [
    "That file is no picture that this browser can show. Use a JPEG or PNG.",
    "この画像は表示できません。JPEG か PNG を使ってください。",
  ],
  "trace.largePhoto": [
    "That photo is over 30 MB or 65 megapixels. Use a smaller copy.",
    "この写真は 30 MB または 6,500 万画素を超えています。縮小したものを使ってください。",
  ],
  "trace.lineUp": [
    "Count the board's hexes, then drag the four gold handles until the grid lies on them.",
    "盤のヘクスを数えて入力し、4つの金色のつまみを動かして格子を重ねます。",
  ],
  "trace.corner": ["Corner {number}. Arrow keys move it.", "角 {number}。矢印キーで動かします。"],
  "trace.layout": ["Hexes lie in straight", "まっすぐ並ぶ方向"],
  "trace.rows": ["Rows", "横の行"],
  "trace.columns": ["Columns", "縦の列"],
  "trace.across": ["Hexes across", "横のヘクス数"],
  "trace.down": ["Hexes down", "縦のヘクス数"],
  "trace.size": ["A map has 2 to {largest} hexes each way.", "ヘクス数は縦横とも2〜{largest}です。"],
  "trace.brush": ["Brush", "ブラシ"],
  "trace.paint": [
    "Tap or drag to paint. Two fingers, or the wheel, move the view.",
    "タップかドラッグで塗ります。表示は2本指かホイールで動かします。",
  ],
  "trace.pan": ["Move the view", "表示を動かす"],
  "trace.tide": ["The tide on turns 1 and 2", "第1・2ターンの潮の向き"],
  "trace.hour": ["Towards {hour} o'clock", "{hour}時の方向"],
  "trace.everywhere": ["This tide everywhere", "全体をこの向きに"],
  "trace.count": [
    "{side}: {ships} of {size} ships, {heads} of {formations} leaders",
    "{side}：船 {ships}／{size}、武将 {heads}／{formations}",
  ],
  "trace.undo": ["↶ Undo stroke", "↶ ひと塗り戻す"],
  "trace.title": ["The map's name", "マップの名前"],
  "trace.untitled": ["My board", "自分の盤"],
  "trace.ships": [
    "Copy the bars from your panel and the points from your rule sheet. If Antoku is one of the three leaders, empty one leader's name, and paint no hex for him.",
    "バーはパネルから、得点は説明書から写します。安徳天皇が3人の武将の1人なら、武将の名前を1つ空にして、専用のヘクスは塗りません。",
  ],
  "trace.name": ["Name", "名前"],
  "trace.white": ["White", "白"],
  "trace.yellow": ["Yellow", "黄"],
  "trace.points": ["Points", "得点"],
  "trace.assumed": ["Not known: {rule}", "不明：{rule}"],
  "trace.save": ["Save the map", "マップを保存"],
  "trace.saved": [
    "The map is saved, and the next game starts on it.",
    "マップを保存しました。次の対局はこのマップで始まります。",
  ],
  "trace.discard": ["Discard", "破棄"],
  "trace.sure": ["Discard all that is not saved?", "保存していない変更を破棄しますか？"],
};

export const t = borrowing(strings);
