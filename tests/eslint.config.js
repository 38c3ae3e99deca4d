import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["tests/**", "**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["bot/page/**", "tests/browser/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["bot/plugins/koishi/**"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
];
