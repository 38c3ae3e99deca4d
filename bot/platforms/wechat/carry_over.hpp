#pragma once

#include <boost/json.hpp>

#include "bot/chat/own_replies.hpp"

namespace bot24::platforms::wechat {

/// One thing that the account says or shows by itself, and what becomes of it.
struct CarriedItem {
  enum class Kind { keyword, welcome, otherwise, menu_item };
  BOOST_DESCRIBE_NESTED_ENUM(Kind, keyword, welcome, otherwise, menu_item)
  /// `menu_only` is for an item that works in a published menu, but not as a word to tap.
  enum class Loss { none, media, random, too_long, no_room, shadowed, menu_only };
  BOOST_DESCRIBE_NESTED_ENUM(Loss, none, media, random, too_long, no_room, shadowed, menu_only)

  Kind kind = Kind::keyword;
  /// Its keywords, or its name in the menu.
  std::vector<std::string> names;
  /// At least a part of it is.
  bool is_carried = false;
  Loss loss = Loss::none;
};

/// How the bot takes over an account's replies and menu, which a server URL turns off.
struct CarryOver {
  std::vector<CarriedItem> items;
  /// Its `menu` stands in until `buttons` are published.
  chat::OwnReplies own;
  /// For `menu/create`. They have the game's entry, unless the menu is full.
  boost::json::array buttons;
  bool has_game_entry = false;
  /// The account's menu is one with the game's entry already.
  bool is_published = false;
};

/// WeChat's answers to `get_current_autoreply_info` and `get_current_selfmenu_info`.
struct AccountState {
  boost::json::value rules;
  boost::json::value menu;
};

/// `with_unused`: also what is turned off at present.
CarryOver plan_carry_over(const AccountState& account, bool with_unused);

}  // namespace bot24::platforms::wechat
