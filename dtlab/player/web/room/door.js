// @ts-check
// Asks for what gets someone into a room: its code, their name, or the teacher's key.

import { fill, make } from "../core/markup.js";

/** @import { DoorView } from "#types" */

/** @param {string} label @param {Record<string, unknown>} attributes */
function field(label, attributes) {
  const input = make("input", { type: "text", required: "", maxlength: 60, ...attributes });
  return make("label", {}, label, input);
}

export class Door {
  /** @param {import("./link.js").RoomLink} link @param {string} signIn @param {string} code */
  constructor(link, signIn, code) {
    this.link = link;
    this.signIn = signIn;
    this.code = code;
    this.said = make("p.bad", { role: "alert" });
    this.element = document.body.appendChild(make("main.course-map.room-door"));
    this.showing = "";
  }

  /** What has been typed stays while the question does. @param {DoorView | undefined} view */
  show(view) {
    document.body.classList.toggle("at-the-door", Boolean(view));
    this.element.hidden = !view;
    if (JSON.stringify(view) === this.showing) return;
    this.showing = JSON.stringify(view);
    if (!view) return this.element.replaceChildren();
    const fields = this.fields(view.asks);
    const submit = make("button.primary", {}, view.asks === "key" ? "Open" : "Join");
    const form = make("form", {}, ...fields, this.said, ...fields.length ? [submit] : []);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.submit(view.asks, Object.fromEntries(new FormData(form)));
    };
    this.said.textContent = view.said;
    this.element.replaceChildren(make("h1", {}, view.title || "Decision Tree Lab"), form);
    form.querySelector("input")?.focus();
  }

  /** @param {DoorView["asks"]} asks */
  fields(asks) {
    const plain = { autocomplete: "off", autocorrect: "off", spellcheck: false };
    if (asks === "nothing") return [];
    if (asks === "key") return [field("The teacher's key", { name: "key", type: "password" })];
    if (asks === "code") {
      const typed = { name: "code", value: this.code, autocapitalize: "characters" };
      return [field("The room's code", { ...plain, ...typed })];
    }
    return [
      field("Your name, which only your teacher sees", { name: "name", autocomplete: "name" }),
      ...asks === "name" ? [] : [field("Your student ID", { ...plain, name: "id" })],
    ];
  }

  /** @param {DoorView["asks"]} asks @param {Record<string, FormDataEntryValue>} typed */
  async submit(asks, { code, name, id = "", key }) {
    if (asks === "code") return location.assign(`?${new URLSearchParams({ code: String(code) })}`);
    if (asks !== "key") return fill(this.said, await this.link.send({ do: "join", name, id }, true));
    const answer = await fetch(this.signIn, { method: "POST", body: key }).catch(() => undefined);
    if (answer?.ok) this.link.connect();
    else this.said.textContent = answer ? "That is not the key." : "The app cannot be reached.";
  }
}
