// In one process, the tests share one browser.

import "./blind/blind.test.js";
import "./replay/replay.test.js";
