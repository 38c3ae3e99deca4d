#include "bot/platforms/wechat/carry_over.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>

#include "bot/chat/reply.hpp"
#include "bot/platforms/kit/json_view.hpp"
#include "bot/platforms/wechat/content.hpp"

namespace bot24::platforms::wechat {
namespace {

namespace json = boost::json;
using chat::KeywordReply;
using kit::JsonView;
using ItemKind = CarriedItem::Kind;
using Loss = CarriedItem::Loss;

/// The game's name in the menu, and the message that a tap on it sends. Readers speak Chinese,
/// whatever the language of the owner's terminal.
constexpr auto game_entry = "24点";
/// With their JSON and the menu's replies, the rules must fit in one request to the bot.
constexpr std::size_t max_rule_bytes = 160'000;
constexpr std::size_t max_top_buttons = 3;
constexpr std::size_t max_sub_buttons = 5;

/// The texts that a reply or a menu's item comes to. A picture or a recording has none.
std::vector<std::string> texts_of(const JsonView& reply) {
  std::vector<std::string> texts;
  const auto type = reply["type"].text();
  const auto value = reply["content"].text() + reply["value"].text();
  if (type == "text") texts.push_back(boost::trim_copy(value));
  if (type == "view") texts.push_back(web_link(reply["name"].text(), reply["url"].text()));
  if (type == "video" && value.starts_with("http") && reply["name"].exists())
    texts.push_back(web_link(reply["name"].text(), value));
  for (const auto& article : reply["news_info"]["list"].items()) {
    const auto url = article["content_url"].text();
    if (!url.empty()) texts.push_back(web_link(article["title"].text(), url));
  }
  std::erase(texts, "");
  return texts;
}

/// The page that a menu's item opens, if it is one page.
std::string page_of(const JsonView& item) {
  const auto articles = item["news_info"]["list"].items();
  if (articles.size() == 1) return articles.front()["content_url"].text();
  return item["type"].text() == "view" ? item["url"].text() : "";
}

json::object click_button(const std::string& name, const std::string& key) {
  return {{"type", "click"}, {"name", name}, {"key", key}};
}

/// False if the menu is full.
bool add_to_menu(json::array& buttons, const json::object& button) {
  if (buttons.size() < max_top_buttons) {
    buttons.push_back(button);
    return true;
  }
  for (auto top = buttons.rbegin(); top != buttons.rend(); ++top) {
    auto* below = top->as_object().if_contains("sub_button");
    if (below == nullptr || below->as_array().size() >= max_sub_buttons) continue;
    below->as_array().push_back(button);
    return true;
  }
  for (auto top = buttons.rbegin(); top != buttons.rend(); ++top) {
    if (top->as_object().contains("sub_button")) continue;
    *top = json::object{{"name", top->at("name")}, {"sub_button", json::array{*top, button}}};
    return true;
  }
  return false;
}

struct Planner {
  /// Whether it matches a part, and its key.
  using Keyword = std::pair<bool, std::string>;

  CarryOver plan;
  std::size_t bytes = 0;
  std::set<Keyword> carried_keywords;

  /// Notes an item, and gives its replies as one text.
  std::string carry(CarriedItem item, const std::vector<JsonView>& replies,
                    bool is_random = false) {
    std::string joined;
    for (const auto& reply : replies) {
      const auto texts = texts_of(reply);
      if (texts.empty()) item.loss = Loss::media;
      if (is_random && !joined.empty()) {
        item.loss = Loss::random;
        break;
      }
      for (const auto& text : texts) {
        const auto longer = joined.empty() ? text : fmt::format("{}\n\n{}", joined, text);
        if (longer.size() > max_content_bytes) item.loss = Loss::too_long;
        if (longer.size() <= max_content_bytes || joined.empty())
          joined = chat::cut_to_fit(longer, max_content_bytes);
      }
    }
    item.is_carried = !joined.empty();
    plan.items.push_back(std::move(item));
    return joined;
  }

  std::string carry_single(ItemKind kind, const JsonView& reply) {
    const bool is_unset =
        reply["type"].text() == "text" ? texts_of(reply).empty() : !reply["type"].exists();
    return is_unset ? "" : carry({kind}, {reply});
  }

  void carry_rule(const JsonView& rule) {
    CarriedItem item{ItemKind::keyword};
    std::set<Keyword> own_keywords;
    KeywordReply whole;
    KeywordReply part{.match = KeywordReply::Match::contains};
    for (const auto& keyword : rule["keyword_list_info"].items()) {
      const auto text = keyword["content"].text();
      const bool is_part = keyword["match_mode"].text() == "contain";
      const Keyword key{is_part, chat::key_of_keyword(text)};
      if (key.second.empty()) continue;
      if (carried_keywords.contains(key)) {
        item.loss = Loss::shadowed;
      } else if (own_keywords.insert(key).second) {
        (is_part ? part : whole).keywords.push_back(text);
      }
      item.names.push_back(text);
    }
    whole.text = part.text = carry(std::move(item), rule["reply_list_info"].items(),
                                   rule["reply_mode"].text() == "random_one");
    CarriedItem& noted = plan.items.back();
    noted.is_carried = false;
    for (const auto& reply : {whole, part}) {
      if (reply.keywords.empty() || reply.text.empty()) continue;
      bytes += reply.text.size() + fmt::formatted_size("{}", fmt::join(reply.keywords, "\",\""));
      if (bytes > max_rule_bytes) {
        noted.loss = Loss::no_room;
        return;
      }
      plan.own.replies.push_back(reply);
      noted.is_carried = true;
    }
    if (noted.is_carried) carried_keywords.merge(own_keywords);
  }

  /// The item's name, or if that is another reply's keyword, the name in quotes or with a number.
  std::string keyword_for(const std::string& name, const std::string& text) {
    const chat::Keywords taken(plan.own.replies);
    for (int number = 1;; ++number) {
      const auto word = number == 1   ? name
                        : number == 2 ? "「" + name + "」"
                                      : fmt::format("{} {}", name, number - 1);
      const auto key = chat::key_of_keyword(word);
      const auto* rival = taken.reply_to_whole(key);
      if (key.empty() || word == game_entry || (rival != nullptr && rival->text != text)) continue;
      if (rival == nullptr) plan.own.replies.push_back({.keywords = {word}, .text = text});
      return word;
    }
  }

  void carry_menu_item(const JsonView& item, json::array& buttons) {
    const auto name = item["name"].text();
    const auto type = item["type"].text();
    constexpr std::array console_types{"text", "view", "news", "img", "voice", "video"};
    if (std::ranges::count(console_types, type) == 0) {
      json::object as_it_is;
      for (const auto* field :
           {"type", "name", "key", "url", "appid", "pagepath", "media_id", "article_id"}) {
        if (item[field].is_text()) as_it_is[field] = item[field].text();
      }
      buttons.push_back(std::move(as_it_is));
      plan.is_published = plan.is_published || item["key"].text() == game_entry;
      plan.items.push_back({ItemKind::menu_item, {name}, true, Loss::menu_only});
      return;
    }
    const auto text = carry({ItemKind::menu_item, {name}}, {item});
    if (text.empty()) return;
    const auto& word = plan.own.menu.emplace_back(keyword_for(name, text));
    const auto page = page_of(item);
    buttons.push_back(page.empty() ? click_button(name, word)
                                   : json::object{{"type", "view"}, {"name", name}, {"url", page}});
  }

  void carry_menu(const JsonView& menu) {
    for (const auto& top : menu["button"].items()) {
      const auto below = top["sub_button"]["list"].items();
      if (below.empty() && top["type"].exists()) carry_menu_item(top, plan.buttons);
      json::array sub_buttons;
      for (const auto& item : below) carry_menu_item(item, sub_buttons);
      if (sub_buttons.empty()) continue;
      plan.buttons.push_back(
          json::object{{"name", top["name"].text()}, {"sub_button", sub_buttons}});
    }
    if (!plan.own.menu.empty()) plan.own.menu.emplace_back(game_entry);
  }
};

}  // namespace

CarryOver plan_carry_over(const AccountState& account, bool with_unused) {
  Planner planner;
  CarryOver& plan = planner.plan;
  const JsonView rules(account.rules);
  const JsonView menu(account.menu);
  const bool greets = with_unused || rules["is_add_friend_reply_open"].number() != 0;
  const bool replies = with_unused || rules["is_autoreply_open"].number() != 0;
  if (greets)
    plan.own.welcome = planner.carry_single(ItemKind::welcome, rules["add_friend_autoreply_info"]);
  if (replies) {
    plan.own.otherwise =
        planner.carry_single(ItemKind::otherwise, rules["message_default_autoreply_info"]);
  }
  // Keywords have no switch of their own.
  if (greets || replies) {
    for (const auto& rule : rules["keyword_autoreply_info"]["list"].items())
      planner.carry_rule(rule);
  }
  if (with_unused || menu["is_menu_open"].number() != 0) planner.carry_menu(menu["selfmenu_info"]);
  plan.has_game_entry =
      plan.is_published || add_to_menu(plan.buttons, click_button(game_entry, game_entry));
  return std::move(plan);
}

}  // namespace bot24::platforms::wechat
