import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";

// The oldest browser is Safari 15.0, which has ES2021, class fields and the CSS of 2021.
const files = ["**/*.js"];

export default [
  { ignores: ["assets/vendor/"] },
  { ...js.configs.recommended, files },
  { ...compat.configs["flat/recommended"], files: ["assets/**/*.js"] },
  { ...esx.configs["flat/restrict-to-es2021"], files },
  {
    files,
    languageOptions: { globals: globals.browser },
    settings: { browsers: ["ios_saf 15.0", "safari 15"], "es-x": { aggressive: true } },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-class-static-fields": "off",
      // assets/start/polyfills.js supplies these.
      "es-x/no-array-prototype-at": "off",
      "es-x/no-string-prototype-at": "off",
      // Without types, these rules take an array's map and filter for an iterator's.
      ...Object.fromEntries(
        "every filter find flatmap foreach map reduce some"
          .split(" ")
          .map((name) => [`es-x/no-iterator-prototype-${name}`, "off"]),
      ),
    },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": [
        "error",
        {
          available: 2021,
          // Safari 15.0 has these in part or with a prefix, or loses only a touch of style without them.
          allowProperties: [
            "accent-color",
            "appearance",
            "color-scheme",
            "contain",
            "outline",
            "resize",
            "scrollbar-width",
            "user-select",
            "word-break", // its break-word stands in for overflow-wrap: anywhere
          ],
          allowFunctions: ["fit-content"], // Safari has had it for grid tracks since 10.1.
          // These have a stand-in beside them.
          allowAtRules: ["container"],
          allowSelectors: ["backdrop"],
        },
      ],
    },
  },
];
