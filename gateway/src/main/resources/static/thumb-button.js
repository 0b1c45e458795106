export * from "./assets/button/element.js";
