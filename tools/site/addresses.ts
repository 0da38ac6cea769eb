// The addresses at which a server can be reached.
import { type NetworkInterfaceInfo, networkInterfaces } from "node:os";

type Interfaces = Partial<Record<string, Pick<NetworkInterfaceInfo, "address" | "internal">[]>>;

const EVERY_INTERFACE = ["0.0.0.0", "::"];

/** The address for a browser on this computer. */
export function localUrl(host: string, port: number): string {
  return urlOf(EVERY_INTERFACE.includes(host) ? "localhost" : host, port);
}

/** The addresses for other devices, if `host` stands for every interface. */
export function networkUrls(
  host: string,
  port: number,
  list: () => Interfaces = networkInterfaces,
): string[] {
  if (!EVERY_INTERFACE.includes(host)) return [];
  try {
    return Object.values(list()).flatMap((entries) => entries ?? [])
      // Browsers cannot open a link-local IPv6 address.
      .filter(({ address, internal }) => !internal && !/^(127\.|::1$|fe80:)/i.test(address))
      .filter(({ address }) => host === "::" || !address.includes(":"))
      .map(({ address }) => urlOf(address, port));
  } catch {
    // Some systems will not list them, and the server runs all the same.
    return [];
  }
}

function urlOf(host: string, port: number): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}/`;
}
