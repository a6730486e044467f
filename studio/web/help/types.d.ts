import type { Project } from "../core/types.js";

export type Node =
  | string
  | { tag: "heading"; level: number; anchor: string; children: Node[] }
  | { tag: "link"; page: string; to: string; children: Node[] }
  | { tag: "game"; name: string; children: Node[] }
  | { tag: "outside"; address: string; children: Node[] }
  | { tag: "code"; anchor?: string; children: Node[] }
  | { tag: "example"; pieces: [text: string, kind: string][]; opens: Project | null }
  | { tag: "table"; columns: number; children: Node[] }
  | { tag: "terminal" | Element; children: Node[] };

type Element = "p" | "ul" | "ol" | "li" | "thead" | "tbody" | "tr" | "th" | "td" | "strong" | "em" | "blockquote";

export interface Page {
  title: string;
  contents: { title: string; anchor: string; level: number }[];
  body: Node[];
}

export type Menu = { heading: string; pages: { name: string; title: string }[] }[];
