// Where a conversation is scrolled to. A reply is read from its start, so that is as far as it is followed.

const MARGIN = 84; // above the reply, enough for a short question
const NEAR = 24;

export class Reading {
  #scroller;
  #start = null; // of the message that is being kept in view
  #follows = true; // until the reader scrolls up
  #toTheEnd = false; // once the reader has gone there themselves

  constructor(scroller, list) {
    this.#scroller = scroller;
    let top = 0;
    scroller.addEventListener("scroll", () => {
      const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR;
      this.#follows = atEnd || (this.#follows && scroller.scrollTop >= top);
      this.#toTheEnd = atEnd && scroller.scrollTop > this.#target + NEAR;
      top = scroller.scrollTop;
    });
    new ResizeObserver(() => this.#keepUp()).observe(list);
  }

  /** What comes next is brought into view. Until then nothing moves, so a button stays under the pointer. */
  expect() {
    this.#follows = true;
    this.#start = null;
  }

  arrived(element) {
    if (!this.#follows) return;
    this.#start = element;
    this.#toTheEnd = false;
    this.#scroller.scrollTo(0, this.#target);
  }

  get #target() {
    return this.#start ? this.#start.offsetTop - MARGIN : Infinity;
  }

  #keepUp() {
    if (!this.#follows || !this.#start) return;
    const { scrollTop, scrollHeight } = this.#scroller;
    this.#scroller.scrollTo(0, this.#toTheEnd ? scrollHeight : Math.max(scrollTop, this.#target));
  }
}
