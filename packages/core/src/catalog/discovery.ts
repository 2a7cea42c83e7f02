export { offered } from "./catalog.js";
