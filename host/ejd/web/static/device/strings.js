// The Device tab's labels, in English and Japanese.

import { translator } from "../i18n.js";

export const t = translator({
  pages: ["Device pages", "装置のページ"],
  "page.firmware": ["Update", "更新"],
  "page.new": ["New Pico", "新しい Pico"],
  "page.checkup": ["Check-up", "点検"],
  "page.settings": ["Settings", "設定"],

  "device.connected": [
    "Device {id} answers, with firmware {firmware}.",
    "装置 {id} が応答しています（ファームウェア {firmware}）。",
  ],
  "device.none": ["No Pico is connected", "Pico が接続されていません"],
  "device.found": [
    "A Pico is attached, but is not working as a device",
    "Pico はつながっていますが、装置として動いていません",
  ],
  "device.plugIn": [
    "Plug it in with a USB cable that carries data: many carry only power. A blank Pico shows only a drive, so set it up first.",
    "データ通信できる USB ケーブルでつないでください（充電専用のものも多くあります）。買ったばかりの Pico は、先に準備が必要です。",
  ],
  "device.setUp": ["Set up a new Pico", "新しい Pico を準備する"],
  "device.play": ["Play", "遊ぶ"],
  "device.check": ["Check the wiring", "配線を点検する"],

  "install.first": ["Install the firmware", "ファームウェアを書き込む"],
  "install.update": ["Update the firmware", "ファームウェアを更新する"],
  "install.again": ["Try again", "やり直す"],
  "install.keeps": [
    "Its rolls and settings stay. Any other program is saved first, and you are asked before it is replaced.",
    "装置内の出目と設定は残ります。別のプログラムが入っていれば、先に保存し、置き換える前に確認します。",
  ],
  "install.done": [
    "The device is ready. Press a PUSH button.",
    "準備ができました。PUSH ボタンを押してください。",
  ],
  "install.micropython": ["Replace MicroPython", "MicroPython を入れ替える"],
  "install.keepPlugged": ["Keep the cable in.", "ケーブルを抜かないでください。"],
  programs: ["Saved programs", "保存したプログラム"],
  "programs.save": ["Save as ZIP", "ZIP で保存"],

  "new.which": ["Which board is it?", "どのボードですか？"],
  "new.tell": [
    "The name is printed on it. A W has a silver metal box. An H only means that the pins are soldered on.",
    "名前は基板に印刷されています。W には銀色の金属カバーがあります。H はピンがはんだ付け済みという意味です。",
  ],
  "new.missing": [
    "This copy of the page has no one-file firmware for: {boards}. Those take one more step.",
    "このページには {boards} 用の一括ファイルが入っていません。手順がひとつ増えます。",
  ],
  "new.other": ["Another board", "ボードを選び直す"],
  "new.get": ["Get its file", "ファイルを入手する"],
  "new.save": ["Save ejd-{name}.uf2", "ejd-{name}.uf2 を保存"],
  "new.official": ["MicroPython for the {title}", "{title} 用の MicroPython"],
  "new.officialFrom": [
    "The official file, from micropython.org.",
    "micropython.org にある公式のファイルです。",
  ],
  "new.working": ["Does your Pico already work?", "すでに動いている Pico ですか？"],
  "new.update": ["Update a working Pico", "動いている Pico を更新する"],
  "new.updateKeeps": [
    "A Pico that already works needs only Update, which keeps its rolls and settings.",
    "すでに動いている Pico は「更新」だけで済みます。出目と設定は残ります。",
  ],
  "new.updateThis": [
    "The connected Pico is not blank. Update keeps its rolls and settings. To set up another Pico, unplug this one.",
    "接続中の Pico は空ではありません。「更新」なら出目と設定は残ります。別の Pico を準備するには、この Pico を外してください。",
  ],
  "new.blankOnly": [
    "This file is for a blank Pico: it erases what is there.",
    "このファイルは空の Pico 用です。入っているものは消えます。",
  ],
  "new.erase": ["Erase its rolls, settings and other files", "出目、設定、その他のファイルを消去する"],
  "new.erases": ["They cannot be brought back.", "消去したものは元に戻せません。"],
  "new.keeps": [
    "Its rolls, settings and MicroPython files stay. Check that the board named above is yours.",
    "出目、設定、MicroPython のファイルは残ります。上のボード名が合っているか確かめてください。",
  ],
  "new.eraseAndWrite": ["Erase and write to the {title}", "消去して {title} に書き込む"],
  "new.bootsel": ["Hold BOOTSEL while you plug it in", "BOOTSEL を押したまま USB をつなぐ"],
  "new.bootselHelp": [
    "Switch any battery off first. A drive called {drive} appears; if not, try another cable.",
    "電池があれば、先にスイッチを切ります。{drive} というドライブが現れます。現れなければケーブルを替えてください。",
  ],
  "new.drag": ["Drag the file onto that drive", "ファイルをそのドライブにドラッグする"],
  "new.dragHelp": [
    "The drive then vanishes. A warning that it was not ejected is harmless.",
    "ドライブは自動で消えます。取り外しの警告が出ても問題ありません。",
  ],
  "new.write": ["Write the firmware", "ファームウェアを書き込む"],
  "new.writeTo": ["Write to the {title}", "{title} に書き込む"],
  "new.byHand": ["Drag MicroPython onto the drive myself", "MicroPython を自分でドラッグする"],
  "new.answer": ["See it answer", "応答を確かめる"],
  "new.finish": ["Install the firmware over USB", "USB でファームウェアを書き込む"],
  "new.waiting": ["Waiting for the Pico…", "Pico を待っています…"],
  "picture.board": ["The {title}", "{title} の図"],
  "picture.bootsel": [
    "BOOTSEL is the white button near the USB socket",
    "BOOTSEL は USB 端子の近くの白いボタンです",
  ],

  "checkup.about": [
    "Tries the lamps, buttons, piezo, oscillator and battery in turn. No roll is made or lost.",
    "ランプ、ボタン、圧電スピーカー、発振器、電池を順に調べます。出目が増えたり消えたりすることはありません。",
  ],
  "checkup.start": ["Start the check-up", "点検を始める"],
  "checkup.again": ["Check again", "もう一度点検する"],
  "checkup.lamp": [
    "Is lamp {lamp} from the left the only one lit?",
    "左から {lamp} 番目のランプだけが点いていますか？",
  ],
  "checkup.lampHelp": [
    "If not, tap these until they match the device.",
    "違う場合は、装置と同じになるように上のランプをタップしてください。",
  ],
  "checkup.theseLit": ["These are lit", "このとおり点いている"],
  "checkup.noneLit": ["None is lit", "どれも点いていない"],
  "checkup.working": ["Checking…", "点検中…"],
  "checkup.unplugged": ["Waiting for the device to be plugged in…", "装置がつながるのを待っています…"],
  "checkup.passed": ["Passed: {count}", "正常：{count} 項目"],
  "answer.yes": ["Yes", "はい"],
  "answer.no": ["No", "いいえ"],
  "answer.again": ["Once more", "もう一度"],
  "answer.skip": ["Skip this part", "この部品を飛ばす"],
  "answer.nothing": ["Nothing happens", "反応しない"],
  "answer.replace": ["Replace it", "置き換える"],
  "answer.leave": ["Leave it", "そのままにする"],
  stop: ["Stop", "中止"],
  close: ["Close", "閉じる"],

  wiring: ["The wiring, seen from above with USB at the top", "配線図（USB を上にして、上から見た図）"],
  "part.lamp": ["Lamp {n}", "ランプ {n}"],
  "part.left": ["Left button", "左ボタン"],
  "part.right": ["Right button", "右ボタン"],
  "part.shared": ["Button", "ボタン"],
  "part.piezo": ["Piezo", "圧電"],
  "part.output": ["555 pin 3", "555 の 3 番"],
  "part.enable": ["555 pin 4", "555 の 4 番"],
  "part.usb": ["USB sense", "USB 検出"],
  "part.battery": ["Battery", "電池"],

  "settings.wiring": ["Wiring", "配線"],
  "settings.save": ["Save to the device", "装置に保存"],
  "settings.reset": ["Restore the defaults", "初期設定に戻す"],
  "settings.saving": ["Saving…", "保存中…"],
  "settings.saved": ["Saved on the device.", "装置に保存しました。"],
  "settings.unsaved": ["Not saved yet.", "まだ保存していません。"],
});
