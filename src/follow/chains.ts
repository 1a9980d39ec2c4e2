/** A list that grows at its head. Equal lists are one object, so a walk can tell them apart at once. */
export class Chain<Item> {
  readonly head: Item | undefined;
  readonly rest: Chain<Item>;
  readonly length: number;
  #longer: Map<Item, Chain<Item>> | undefined;

  constructor(head?: Item, rest?: Chain<Item>) {
    this.head = head;
    this.rest = rest ?? this;
    this.length = rest ? rest.length + 1 : 0;
  }

  with(head: Item): Chain<Item> {
    let longer = (this.#longer ??= new Map<Item, Chain<Item>>()).get(head);
    if (!longer) this.#longer.set(head, (longer = new Chain(head, this)));
    return longer;
  }

  /** Whether the first two items are the same. */
  startsAs(other: Chain<Item>): boolean {
    return this.head === other.head && this.rest.head === other.rest.head;
  }

  items(): Item[] {
    const items: Item[] = [];
    for (let { head, rest } = this as Chain<Item>; head !== undefined; { head, rest } = rest) items.push(head);
    return items;
  }

  some(test: (item: Item) => boolean): boolean {
    for (let { head, rest } = this as Chain<Item>; head !== undefined; { head, rest } = rest)
      if (test(head)) return true;
    return false;
  }
}
