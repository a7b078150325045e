// The tiles of a word. A reader picks one, and then chooses or types the letter to put in its place.
"use strict";

(() => {
  // With more letters than this, as in Chinese, only those that make a word are offered.
  const MOST_LETTERS = 100;
  const isSame = (letter, other) => letter.toLowerCase() === other.toLowerCase();

  puzzlepress.hands.spell = class extends puzzlepress.Hand {
    release() {
      this.tile = undefined;
    }

    wants() {
      return false;
    }

    get targets() {
      return this.view.places;
    }

    lettersIn({ state, data }) {
      return state.map((code) => data.words[code]);
    }

    /** The legal moves that change the chosen tile, by their new letter. */
    get changes() {
      const moves = this.game.legalIn().filter((move) => move.gestures[0][0] === this.tile);
      return new Map(moves.map((move) => [this.lettersIn(move.result)[this.tile], move]));
    }

    tap(point) {
      const tile = this.view.placeAt(point);
      if (tile === undefined || tile === this.tile) return this.player.putBack();
      this.tile = tile;
      this.view.mark({ chosen: [this.view.places[tile]] });
      this.offerLetters(this.wording.whichLetter, "news");
    }

    offerLetters(sentence, look) {
      const { letters } = this.handling;
      const offered = letters.length > MOST_LETTERS ? [...this.changes.keys()] : letters;
      const face = (letter) => (letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter);
      this.player.controls.say(sentence, look, offered.map((letter) => [face(letter), () => this.player.act("type", letter)]), "letter");
    }

    /** After a refusal the tile stays chosen, for another try. */
    type(typed) {
      const { tile, game, player } = this;
      if (tile === undefined) return;
      const letters = this.lettersIn(game.position);
      if (isSame(typed, letters[tile])) return player.putBack();
      const letter = this.handling.letters.find((each) => isSame(each, typed)) ?? typed;
      const word = letters.with(tile, letter).join("");
      const move = game.attemptsIn().find((each) => each.offered && this.lettersIn(each.result).join("") === word);
      if (move?.isLegal) return player.make([move]);
      const reason = move?.reason ?? puzzlepress.fill(this.handling.noSuchMove, { word });
      this.offerLetters(player.refusal(reason), "refusal");
      puzzlepress.shake(this.view.spriteOf(tile).element);
    }

    point(move) {
      this.view.point(this.view.places[move.gestures[0][0]]);
    }

    motionOf() {
      return ["fade"];
    }
  };
})();
