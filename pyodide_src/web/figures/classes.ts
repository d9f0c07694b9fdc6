/** Gives each class a slot, which decides its colour and shape, and keeps it from run to run. */
export class Classes {
  private readonly slots = new Map<string, number>();

  /** Makes sure that these classes, which are shown together, all have different slots. */
  enrol(names: string[]): void {
    if (this.slots.size > 1000) this.slots.clear();
    const taken = new Set<number>();
    const claim = (name: string, slot: number | undefined): boolean => {
      if (slot === undefined || taken.has(slot)) return false;
      taken.add(slot);
      this.slots.set(name, slot);
      return true;
    };
    const unnumbered = [...new Set(names)].filter((name) => !claim(name, ownSlot(name)));
    let free = 0;
    for (const name of unnumbered.filter((name) => !claim(name, this.slots.get(name)))) {
      while (!claim(name, free)) free++;
    }
  }

  slot(name: string): number {
    return this.slots.get(name) ?? 0;
  }
}

/** Class 2 looks the same in every figure, whichever other classes are there. */
function ownSlot(name: string): number | undefined {
  if (/^\d\d?$/.test(name)) return Number(name);
  return name === "False" ? 0 : name === "True" ? 1 : undefined;
}
