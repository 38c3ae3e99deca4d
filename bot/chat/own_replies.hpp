#pragma once

#include <boost/describe.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace bot24::chat {

/// What WeChat takes in one reply.
inline constexpr std::size_t max_own_text_bytes = 2048;

/// The owner's answer to some keywords: a text, which goes as it is, or a command of the game.
struct KeywordReply {
  enum class Match { equals, contains };
  BOOST_DESCRIBE_NESTED_ENUM(Match, equals, contains)

  std::vector<std::string> keywords;
  Match match = Match::equals;
  std::string text;
  std::string command;
};
BOOST_DESCRIBE_STRUCT(KeywordReply, (), (keywords, match, text, command))

/// What an Official Account said by itself before it had a server, as its owner now edits it.
struct OwnReplies {
  std::vector<KeywordReply> replies;
  std::string welcome;
  /// For a message that neither a keyword nor the game takes.
  std::string otherwise;
  /// Words to tap, for an account that may not publish a menu.
  std::vector<std::string> menu;
  /// The account's earlier replies have been added, and must not come back once deleted.
  bool carried_over = false;
  /// The menu is yet to be published, once the first message has come.
  bool menu_pending = false;
  /// How often they were saved.
  std::int64_t revision = 0;
};
BOOST_DESCRIBE_STRUCT(OwnReplies, (),
                      (replies, welcome, otherwise, menu, carried_over, menu_pending, revision))

/// As `key_of_text`, and without a final mark: readers end a keyword with a question mark, and a
/// voice transcript ends with a full stop.
std::string key_of_keyword(std::string_view text);

/// Finds the reply to a message by its `key_of_keyword`. Of several that fit, the first counts.
class Keywords {
 public:
  Keywords() = default;
  explicit Keywords(std::vector<KeywordReply> replies);

  bool empty() const { return replies_.empty(); }
  /// Null if the message is no keyword. One that is matched in part is matched whole too.
  const KeywordReply* reply_to_whole(const std::string& key) const;
  const KeywordReply* reply_to_part(const std::string& key) const;

 private:
  std::vector<KeywordReply> replies_;
  /// The keywords' keys, each with its reply's index.
  std::unordered_map<std::string, std::size_t> wholes_;
  std::vector<std::pair<std::string, std::size_t>> parts_;
};

}  // namespace bot24::chat
