/** A pack's address from the site's own folder, and its size in bytes. */
export interface Pack {
  file: string;
  size: number;
}

/** The fixed document "release". */
export interface Release {
  packs: { python: Pack; cardwright: Pack; later: Pack };
  laterModules: string[];
}

export interface Start {
  python: ArrayBuffer;
  cardwright: ArrayBuffer;
  laterModules: string[];
}

export type ToWorker = { start: Start } | { later: ArrayBuffer } | { request: string };

/** `alive` names a lock that the worker holds for as long as it runs. */
export type FromWorker =
  { alive: string } | { ready: true } | { unsupported: true } | { reply: string } | { dead: string };
