import { assertEquals } from "@std/assert";
import { localUrl, networkUrls } from "../../../tools/site/addresses.ts";

const outside = (address: string) => ({ address, internal: false });
const list = () => ({
  lo: [{ address: "127.0.0.1", internal: true }],
  wifi: ["192.0.2.7", "fe80::1", "2001:db8::7"].map(outside),
});

Deno.test("a server on every interface lists the addresses that a phone can open", () => {
  assertEquals(localUrl("0.0.0.0", 8000), "http://localhost:8000/");
  assertEquals(networkUrls("0.0.0.0", 8000, list), ["http://192.0.2.7:8000/"]);
  assertEquals(networkUrls("::", 8000, list), ["http://192.0.2.7:8000/", "http://[2001:db8::7]:8000/"]);
  assertEquals(networkUrls("127.0.0.1", 8000, list), []);
});
