// What the scripts and the Go core say to each other. The first four are the types of ../internal/view.

interface ViewNode {
  tag: string;
  /** Names and values in turn. */
  attributes?: string[];
  text?: string;
  children?: ViewNode[];
}

interface Form {
  name: string;
  view: string;
  fields: Record<string, string>;
  edits: [cell: string, text: string][];
  corner: [row: number, column: number];
}

interface ViewScreen {
  parts: [lead: ViewNode, table: ViewNode, details: ViewNode, notes: ViewNode];
  view: string;
  mixes: boolean;
  idle: string[];
  pairSum: string;
  step: string;
  saves: string[];
  stopped: boolean;
}

interface Shared {
  refusal: string;
  text: string;
  fields: Record<string, string>;
  remark: string;
}

/** A Form as JSON, and the bytes of the game. */
interface Job {
  form: string;
  data: Uint8Array;
}

type ToWorker = { module: WebAssembly.Module } | Job | { stop: true } | { save: string } | { share: true };

type FromWorker = { screen: string } | { progress: string } | { shared: string } | { file: { name: string; text: string } } | { crash: string };

/** The Go runtime, from its wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  exit: (status: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}
