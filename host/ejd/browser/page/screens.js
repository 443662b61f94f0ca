// The page's second script: every screen but Roll, with its styles and its Japanese. See release/split.js.

import japanese from "built:japanese";
import styles from "built:styles";
import { addJapanese } from "../../static/lib/messages.js";

addJapanese(japanese);

globalThis.laterScreens = {
  styles,
  load: (folder) => import(`../../static/screens/${folder}/${folder}.js`),
};
