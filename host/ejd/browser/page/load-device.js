// Imported first, so that MicroPython loads while the page is being drawn.

import { takeFile } from "../archive.js";
import { device } from "./workers.js";

device.start(takeFile(startFiles, "device.js"));
device.send({ kind: "load", files: startFiles });
