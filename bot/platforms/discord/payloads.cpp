#include "bot/platforms/discord/payloads.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "bot/commands/menu.hpp"
#include "bot/platforms/kit/markdown.hpp"

namespace bot24::platforms::discord {
namespace {

namespace json = boost::json;

enum class Component { row = 1, button = 2, text_input = 4, label = 18 };
enum class Style { primary = 1, secondary = 2 };
enum class Context { server = 0, direct_chat = 1 };

// Discord counts characters, and none takes less than a byte.
constexpr std::size_t max_content_bytes = 2000;
constexpr std::size_t max_id_bytes = 100;
constexpr std::size_t max_label_bytes = 80;
constexpr std::size_t max_buttons = 5;
constexpr int max_answer_characters = 1000;
constexpr int text_option = 3;
constexpr int server_install = 0;

std::string to_markdown(std::string_view text, std::string_view site) {
  std::string markdown;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto rest = text.substr(at);
    const auto word = rest.substr(0, rest.find_first_of(" \n"));
    if (word.starts_with(site) && (word == site || word[site.size()] == '/') &&
        word.find_first_of("[]()<*`|") == std::string_view::npos) {
      markdown += word;
      at += word.size() - 1;
      continue;
    }
    const bool opens_line = at == 0 || text[at - 1] == '\n';
    if (std::string_view("\\*_~`|[]<>").find(text[at]) != std::string_view::npos ||
        rest.starts_with("://") || kit::is_list_dot(text, at) ||
        (opens_line && (text[at] == '#' || text[at] == '-'))) {
      markdown += '\\';
    }
    markdown += text[at];
  }
  return std::string(chat::cut_to_fit(markdown, max_content_bytes));
}

bool awaits_answer(const chat::Reply& reply) {
  return reply.shows_cards ||
         (reply.puzzle && (reply.kind == chat::Kind::wrong || reply.kind == chat::Kind::hint));
}

json::array buttons_of(const service::Push& push, const wording::Catalogue& catalogue) {
  json::array buttons;
  const auto add = [&](const std::string& label, const std::string& id, Style style) {
    const bool is_new = std::ranges::none_of(
        buttons, [&](const json::value& other) { return other.at("custom_id").as_string() == id; });
    if (!is_new || id.size() > max_id_bytes || label.size() > max_label_bytes ||
        buttons.size() == max_buttons)
      return;
    buttons.push_back(json::object{{"type", static_cast<int>(Component::button)},
                                   {"style", static_cast<int>(style)},
                                   {"label", label},
                                   {"custom_id", id}});
  };
  const std::string prefix(push.chat.group ? here_prefix : alone_prefix);
  if (const auto* way = chat::private_answer_in(push.replies))
    add(way->label, std::string(alone_prefix) + way->command, Style::primary);
  if (std::ranges::any_of(push.replies, awaits_answer))
    add(catalogue.say("discord.answer"), prefix, Style::primary);
  for (const auto& [label, command] : chat::joined_suggestions(push.replies))
    add(label, prefix + command, Style::secondary);
  return buttons;
}

}  // namespace

json::object message_body(const service::Push& push, const wording::Catalogues& catalogues,
                          std::string_view site) {
  const wording::Catalogue& catalogue = catalogues[push.replies.back().language];
  auto text = chat::joined_text(push.replies);
  if (push.chat.group && push.replies.front().kind == chat::Kind::help)
    text += "\n\n" + catalogue.say("discord.other_commands");
  // An invitation becomes a link even without a scheme.
  for (const std::string start : {".gg/", "/invite/"})
    boost::ireplace_all(text, start, start + "\u200B");
  json::object body{{"content", to_markdown(text, site)}};
  body["allowed_mentions"].emplace_object()["parse"].emplace_array();
  if (auto buttons = buttons_of(push, catalogue); !buttons.empty()) {
    body["components"].emplace_array().push_back(json::object{
        {"type", static_cast<int>(Component::row)}, {"components", std::move(buttons)}});
  }
  return body;
}

json::object answer_form(std::string_view id, const wording::Catalogue& catalogue) {
  const json::object input{{"type", static_cast<int>(Component::text_input)},
                           {"custom_id", "answer"},
                           {"style", 1},
                           {"placeholder", "(1+2+3)*4"},
                           {"max_length", max_answer_characters}};
  json::object form{{"custom_id", id}, {"title", catalogue.say("discord.form_title")}};
  form["components"].emplace_array().push_back(
      json::object{{"type", static_cast<int>(Component::label)},
                   {"label", catalogue.say("discord.form_label")},
                   {"component", input}});
  return form;
}

json::array slash_commands(const wording::Catalogues& catalogues) {
  const auto described = [&](const std::string& name, const std::string& key) {
    return json::object{
        {"name", name},
        {"description", catalogues["en"].say(key)},
        {"description_localizations", json::object{{"zh-CN", catalogues["zh"].say(key)}}}};
  };
  json::array commands;
  const auto add = [&](const std::string& name, const std::string& key, bool needs_text) {
    auto command = described(name, key);
    // Only where the bot is a member, since elsewhere it could not announce a round's end.
    command["contexts"] = {static_cast<int>(Context::server),
                           static_cast<int>(Context::direct_chat)};
    command["integration_types"].emplace_array().push_back(server_install);
    if (const auto option_key = "discord.option." + name;
        catalogues["en"].texts().contains(option_key)) {
      auto option = described("text", option_key);
      option.insert({{"type", text_option}, {"required", needs_text}});
      command["options"].emplace_array().push_back(std::move(option));
    }
    commands.push_back(std::move(command));
  };
  add("24", "telegram.menu.24", false);
  for (const auto& name : commands::menu_commands()) add(name, "telegram.menu." + name, false);
  add("solve", "discord.menu.solve", true);
  add("answer", "discord.menu.answer", true);
  return commands;
}

}  // namespace bot24::platforms::discord
