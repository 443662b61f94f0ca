import { translator } from "../../web/static/i18n.js";

export const t = translator({
  starting: ["Starting…", "起動しています…"],
  "failed.unknown": [
    "ejd could not start. It needs a recent Chrome, Edge, Firefox or Safari; and on a first visit, the network.",
    "ejd を起動できませんでした。新しい Chrome、Edge、Firefox、Safari が必要です。初回はネットワーク接続も必要です。",
  ],
  "failed.newer": [
    "A newer ejd has stored the logbook in this browser. It is untouched: open the newer one.",
    "このブラウザーの記録簿は、より新しい ejd が保存したものです。内容は変更していません。新しい版を開いてください。",
  ],
  reload: ["Reload", "再読み込み"],
  "logbook.save": ["Save the logbook's file", "記録簿のファイルを保存"],
  "logbook.setAside": ["Save it, and begin a new one", "保存してから新しい記録簿を始める"],
  "tab.taken": [
    "ejd is open in another tab or window. Only one at a time can keep the logbook.",
    "ejd は別のタブかウィンドウで開いています。記録簿を使えるのは一度にひとつだけです。",
  ],
  "tab.takeOver": ["Use it here", "ここで使う"],
  "keeping.refused": [
    "This browser refuses to store anything here, so all is lost when this page closes. Allow site data, or save a backup before you leave.",
    "このブラウザーは保存を許可していないため、ページを閉じると記録はすべて消えます。サイトデータの保存を許可するか、閉じる前にバックアップを保存してください。",
  ],
  "keeping.full": [
    "This browser's storage is full, so new rolls and steps are not being stored. Save a backup now, then free some space: storing resumes by itself.",
    "ブラウザーの保存領域がいっぱいで、新しい出目や手順を保存できていません。今すぐバックアップを保存し、空き容量を増やしてください。保存は自動で再開します。",
  ],
  "keeping.failing": [
    "This browser has stopped storing new rolls and steps. Save a backup now, then reload the page and import it.",
    "ブラウザーが新しい出目や手順を保存できなくなりました。今すぐバックアップを保存し、ページを再読み込みしてから取り込んでください。",
  ],
  "keeping.private": [
    "This looks like a private window: the logbook is erased when it closes.",
    "プライベートウィンドウのようです。閉じると記録簿は消えます。",
  ],
  "home.persistent": [
    "Your logbook and charts live only in this browser.",
    "記録簿と判定表は、このブラウザーの中だけにあります。",
  ],
  "home.erasable": [
    "Your logbook and charts live only in this browser, which may erase them: in a private window, when space runs short, or (Safari) after a week unused.",
    "記録簿と判定表は、このブラウザーの中だけにあります。プライベートウィンドウ、容量不足、1週間の未使用（Safari）で消えることがあります。",
  ],
  backup: ["Save a backup", "バックアップを保存"],
  licences: ["Licences", "ライセンス"],
  close: ["Close", "閉じる"],
  updated: [
    "A new version is ready. Your logbook is kept.",
    "新しい版があります。記録簿はそのまま残ります。",
  ],
  connect: ["Connect", "接続"],
  "connect.other": ["Choose another Pico", "別の Pico を選ぶ"],
  "connect.help": [
    "Plug the Pico in, press Connect, and choose “Board in FS mode” or the USB serial device. This browser remembers it.",
    "Pico をつないで「接続」を押し、「Board in FS mode」または USB シリアルデバイスを選びます。次回からは自動でつながります。",
  ],
  "connect.none": [
    "No Pico was chosen. If none was listed: try another cable, since many only charge; and a new Pico needs its firmware first.",
    "Pico が選ばれませんでした。一覧に出ない場合は、充電専用でないケーブルに替えてください。新品の Pico には先にファームウェアが必要です。",
  ],
  "connect.unsupported": [
    "This browser cannot reach a Pico, since it has no Web Serial. Chrome and Edge on a computer have it; an iPhone or iPad has none. A Pico still works by itself.",
    "このブラウザーには Web Serial がないため、Pico に接続できません。パソコンの Chrome か Edge を使ってください（iPhone と iPad は非対応です）。Pico は単体でも使えます。",
  ],
  "connect.insecure": [
    "Browsers offer Web Serial only to a page at an https address, or opened from a file. Chrome and Edge on a computer have it.",
    "Web Serial は、https のページか、ファイルとして開いたページでのみ使えます。パソコンの Chrome か Edge を使ってください。",
  ],
});
