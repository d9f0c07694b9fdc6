import { button, h } from "../dom";
import { CodeField } from "../editor/field";
import type { Inputs } from "../protocol";
import { type Edit, editIn, type Slot } from "../work/slot";
import { difference } from "./difference";
import type { Lesson } from "./lesson";

interface DraftOptions {
  original: string;
  /** Who wrote the original, if not the lesson's author. */
  author?: string | undefined;
  label: string;
  slot: Slot;
  lesson: Lesson;
  /** Code that comes before this, for the editor's help. */
  context?(): string;
  /** The other drafts that go into a run of this one. */
  runsWith?(): Draft[];
  onRun(): void;
  /** The reader typed. */
  onEdit(): void;
  /** The code or inputs were replaced: by Reset or Undo here, or from another tab. */
  onReplace(here: boolean): void;
}

const FOREIGN =
  "This code came from an imported file. It runs only when you ask, sealed off from your other " +
  "work, your data and the network. Reset puts the course's code back.";

/** A reader's version of some code and its inputs: edited, saved, reset and brought back. */
export class Draft {
  readonly field: CodeField;
  readonly notice = h("div", { class: "live-notice", hidden: true });
  readonly foreignNotice = h("div", { class: "live-notice live-foreign", hidden: true }, FOREIGN);
  readonly resetButton = button("Reset", () => this.reset());
  readonly undoButton = button("Undo", () => this.undo());
  inputs: Inputs = {};
  /** Whether the code in the field may be someone else's. Editing it does not change that. */
  foreign = false;
  /** The foreign code that the reader has asked to run, with what they have typed in it since. */
  private allowed: string | null = null;

  constructor(
    element: HTMLElement,
    private readonly options: DraftOptions,
    until: AbortSignal,
  ) {
    const { original, label, lesson, slot, onRun } = options;
    const assist = async (kind: "complete" | "describe", before: string) => {
      const code = `${options.context?.() ?? ""}\n${this.code}`;
      return this.awaitsConsent ? [] : lesson.assist({ kind, before, code }, this.usesForeign);
    };
    const onEdit = (before: string) => {
      if (this.allowed === before) this.allowed = this.code;
      this.saveCode();
      options.onEdit();
    };
    this.field = new CodeField(element, original, { label, onRun, onEdit, assist }, until);
    this.undoButton.title = "Bring back what you had before";
    this.load();
    slot.watch(() => {
      const before = JSON.stringify([this.code, this.inputs]);
      this.load();
      if (JSON.stringify([this.code, this.inputs]) !== before) options.onReplace(false);
    }, until);
  }

  get code(): string {
    return this.field.code;
  }

  get original(): string {
    return this.options.original;
  }

  get edited(): boolean {
    return this.code !== this.original;
  }

  get changed(): boolean {
    return this.edited || Object.keys(this.inputs).length > 0;
  }

  /** Whether foreign code, in this draft or another, goes into a run of it. */
  get usesForeign(): boolean {
    return this.foreignInRun.length > 0;
  }

  /** Foreign code waits until the reader asks for it: a slider or a reload is not asking. */
  get awaitsConsent(): boolean {
    return this.foreignInRun.some((draft) => draft.allowed !== draft.code);
  }

  private get foreignInRun(): Draft[] {
    return [this, ...(this.options.runsWith?.() ?? [])].filter((draft) => draft.foreign);
  }

  /** The reader has asked for a run of this draft. That allows the code in that run, and no other. */
  consent(): void {
    for (const draft of this.foreignInRun) draft.allowed = draft.code;
  }

  setInputs(inputs: Inputs): void {
    this.inputs = inputs;
    this.options.slot.save({ inputs: Object.keys(inputs).length ? inputs : undefined });
  }

  reset(): void {
    this.replaceWith({});
  }

  /** Puts other work in place of the current work, which Undo then brings back. */
  replaceWith(work: Edit, undoing = false): void {
    const { slot } = this.options;
    const now = slot.read();
    // Resetting only a slider must not push out the code that an earlier Reset took away.
    const keepsOlder = !undoing && !this.edited && (!this.changed || now.undo?.code !== undefined);
    const undo = keepsOlder ? now.undo : this.changed ? editIn(now) : undefined;
    slot.save({ ...editIn(work), undo });
    this.load();
    this.options.onReplace(true);
  }

  private undo(): void {
    this.replaceWith(this.options.slot.read().undo ?? {}, true);
    if (this.undoButton.hidden) this.resetButton.focus();
  }

  private saveCode(): void {
    const { slot } = this.options;
    const original = slot.read().original ?? this.original;
    slot.save({
      ...(this.edited ? { code: this.code, original } : { code: undefined, original: undefined }),
      // Saved again with the code, in case another tab has just reset this part.
      ...(this.foreign && { foreign: true }),
    });
    if (!this.edited) this.notice.hidden = true;
  }

  private load(): void {
    const saved = this.options.slot.read();
    this.field.code = saved.code ?? this.original;
    // Otherwise Ctrl+Z would bring foreign code back without its mark.
    if (this.foreign && !saved.foreign) this.field.forgetHistory();
    this.foreign = Boolean(saved.foreign);
    this.foreignNotice.hidden = !this.foreign;
    if (this.foreign) this.field.element.closest("details")?.setAttribute("open", "");
    this.inputs = saved.inputs ?? {};
    this.undoButton.hidden = !saved.undo;
    const outdated =
      this.edited && saved.original !== undefined && saved.original !== this.original;
    this.notice.hidden = !outdated;
    if (outdated) this.offerBoth(saved.original ?? "");
  }

  private offerBoth(older: string): void {
    const { author = "author" } = this.options;
    const keep = () => {
      this.options.slot.save({ original: this.original });
      this.load();
    };
    this.notice.replaceChildren(
      h(
        "span",
        {},
        `The ${author} has changed this code since you edited it. You are seeing your version.`,
      ),
      button("Keep mine", keep),
      button(`Take the ${author}'s`, () => this.replaceWith({ inputs: this.inputs })),
      difference(`What the ${author} changed`, () => [older, this.original]),
    );
  }
}
