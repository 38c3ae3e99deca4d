#pragma once

#include <boost/describe.hpp>
#include <string>
#include <vector>

#include "bot/async/waiting.hpp"

namespace bot24::service {

struct Context;

struct NameReport {
  /// `shown` is public without an approval, and `waiting` is not.
  enum class State { none, shown, waiting, approved, hidden, blocked };
  BOOST_DESCRIBE_NESTED_ENUM(State, none, shown, waiting, approved, hidden, blocked)
  /// A `former` name is known only since it is hidden, or since its player is banned.
  enum class Source { chosen, nickname, room, former };
  BOOST_DESCRIBE_NESTED_ENUM(Source, chosen, nickname, room, former)

  /// As they wrote it, whatever others may see.
  std::string name;
  State state = State::none;
  Source source = Source::chosen;
};

struct PlayerReport {
  std::string platform;
  std::string id;
  /// What stands for them where no name may be shown.
  std::string tag;
  /// The one that they are listed for comes first.
  std::vector<NameReport> names;
  bool banned = false;
  std::int64_t points = 0;
};

struct PlayerPage {
  std::vector<PlayerReport> players;
  bool has_more = false;
};

/// The players whom the owner may want to rule on. These throw if the store fails.
class PlayerLists {
 public:
  static constexpr std::size_t page_size = 100;

  explicit PlayerLists(Context& context) : context_(context) {}

  static std::vector<std::string> names();
  /// `name` is one of `names`.
  awaitable<PlayerPage> list(const std::string& name, std::size_t offset);
  /// By any part of a name or an id, whatever its case, width and spaces, or by a whole tag. The
  /// closest come first.
  awaitable<PlayerPage> search(const std::string& text, std::size_t offset);

 private:
  Context& context_;
};

}  // namespace bot24::service
