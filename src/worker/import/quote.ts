export { quote } from "../../protocol/quote.ts";
