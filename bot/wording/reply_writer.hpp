#pragma once

#include "bot/chat/message.hpp"
#include "bot/chat/reply.hpp"
#include "bot/game/state.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::wording {

using chat::Kind;
using chat::Reply;
using chat::Suggestion;

/// Writes for one chat: its language, its kind, and how long a reply may be.
class ReplyWriter {
 public:
  explicit ReplyWriter(const Catalogue& catalogue, const game::Venue& venue = game::direct_venue,
                       std::size_t max_bytes = chat::usual_reply_bytes, bool strict = false)
      : catalogue_(&catalogue), venue_(&venue), strict_(strict), max_bytes_(max_bytes) {}

  /// Equal writers say everything alike.
  bool operator==(const ReplyWriter&) const = default;

  const game::Venue& venue() const { return *venue_; }
  const std::string& language() const { return catalogue_->language(); }
  bool is_strict() const { return strict_; }
  std::size_t max_bytes() const { return max_bytes_; }

  std::string say(std::string_view key, const Arguments& arguments = {}) const {
    return catalogue_->say(key, arguments);
  }
  const std::string& word(std::string_view key) const { return catalogue_->word(key); }

  /// A text with a `{count}`.
  std::string count(std::string_view key, std::int64_t count) const;
  /// As `a, b and c`.
  std::string list(const std::vector<std::string>& items) const;
  std::string level(game::Level level) const;
  std::string zone(const std::string& name) const;
  std::string span(game::Duration duration) const;
  /// A mark that stands for their name. It needs `named`.
  std::string name(const game::Person& person) const;
  /// In a group, a verdict names its player.
  std::string to(const game::Person& person, const std::string& text) const;

  /// What goes before a command, for it to work in this chat.
  std::string slash() const;
  /// A command word with what follows it. `detail` is sent too, but kept off the button.
  Suggestion suggest(std::string_view command, const std::string& option = {},
                     const std::string& detail = {}) const;
  /// A button labelled by the text at `label.<key>`.
  Suggestion suggest_as(std::string_view key, const Suggestion& suggestion) const;

  /// The lines that are not empty, as one reply.
  Reply reply(Kind kind, const std::vector<std::string>& lines,
              std::vector<Suggestion> suggestions = {},
              std::optional<game::Puzzle> puzzle = {}) const;

  /// Gets the id of everyone who is named, for the reply's `people`.
  std::vector<std::string>* named = nullptr;

 private:
  const Catalogue* catalogue_;
  const game::Venue* venue_;
  bool strict_;
  std::size_t max_bytes_;
};

/// How a message is to be answered, unless its chat has chosen a language.
struct Voice {
  const Catalogues& catalogues;
  const game::Venue& venue;
  std::string language;
  std::size_t max_bytes = chat::usual_reply_bytes;
  bool strict = false;
  /// The words go into a page, whose language outranks the chat's.
  bool is_for_page = false;

  ReplyWriter writer(const game::ChatSettings& settings) const {
    const bool keeps_own = is_for_page || settings.language.empty();
    return ReplyWriter(catalogues[keeps_own ? language : settings.language], venue, max_bytes,
                       strict);
  }
};

}  // namespace bot24::wording
