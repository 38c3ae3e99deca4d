#include "bot/platforms/discord/events.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "bot/async/number.hpp"
#include "bot/net/http.hpp"
#include "bot/platforms/discord/payloads.hpp"
#include "bot/platforms/kit/chat_id.hpp"
#include "bot/platforms/kit/gateway_fields.hpp"

namespace bot24::platforms::discord {
namespace {

using kit::JsonView;

bool may_manage(const JsonView& permissions) {
  constexpr std::uint64_t administrator = 1U << 3U;
  constexpr std::uint64_t manage_server = 1U << 5U;
  return (parse_number<std::uint64_t>(permissions.text()).value_or(0) &
          (administrator | manage_server)) != 0;
}

/// What a message and an interaction have in common. Empty if an id is missing.
std::optional<chat::Message> envelope_of(const JsonView& event, const JsonView& user,
                                         bool is_alone) {
  const auto channel = event["channel_id"].id();
  const bool in_server = event["guild_id"].exists();
  chat::Message message{
      .id = event["id"].id(), .user = {user["id"].id()}, .max_reply_bytes = max_reply_bytes};
  // The channel's id becomes part of a path.
  if (message.id.empty() || message.user.id.empty() || !parse_number<std::uint64_t>(channel))
    return std::nullopt;
  const bool group = in_server && !is_alone;
  message.chat = kit::chat_of(platform_name, group, group ? channel : message.user.id);
  if (!in_server) message.chat.thread = channel;
  const auto nickname = group ? event["member"]["nick"].text() : "";
  for (const auto& name : {user["username"].text(), user["global_name"].text(), nickname}) {
    if (!name.empty()) message.user.name = name;
  }
  return message;
}

}  // namespace

void EventReader::note(const std::string& type, const JsonView& event) {
  const auto note_role = [this](Server& server, const JsonView& role) {
    if (role["tags"]["bot_id"].id() == own_id_) server.own_role = role["id"].id();
    server.managing_roles.erase(role["id"].id());
    if (may_manage(role["permissions"])) server.managing_roles.insert(role["id"].id());
  };
  if (type == "READY") {
    own_id_ = event["user"]["id"].id();
    servers_.clear();
  } else if (type == "GUILD_CREATE" || type == "GUILD_UPDATE") {
    Server& server = servers_[event["id"].id()];
    server = {event["owner_id"].id(), event["preferred_locale"].text(), std::move(server.channels)};
    for (const auto& role : event["roles"].items()) note_role(server, role);
    for (const auto* kind : {"channels", "threads"}) {
      for (const auto& channel : event[kind].items()) server.channels.insert(channel["id"].id());
    }
  } else if (type == "GUILD_ROLE_CREATE" || type == "GUILD_ROLE_UPDATE") {
    note_role(servers_[event["guild_id"].id()], event["role"]);
  } else if (type == "MESSAGE_CREATE" || type == "INTERACTION_CREATE") {
    // It may be a new channel, or a thread that was archived.
    const auto server = servers_.find(event["guild_id"].id());
    if (server != servers_.end()) server->second.channels.insert(event["channel_id"].id());
  }
}

std::vector<chat::Message> EventReader::read_losses(const std::string& type,
                                                    const JsonView& event) {
  std::set<std::string> lost;
  // An outage has `unavailable`, and ends with another GUILD_CREATE.
  if (type == "GUILD_DELETE" && !event["unavailable"].flag()) {
    if (auto server = servers_.extract(event["id"].id()))
      lost = std::move(server.mapped().channels);
  } else if (type == "CHANNEL_DELETE" || type == "THREAD_DELETE") {
    const auto server = servers_.find(event["guild_id"].id());
    if (server != servers_.end()) lost.insert(server->second.channels.extract(event["id"].id()));
  }
  std::vector<chat::Message> losses;
  losses.reserve(lost.size());
  for (const auto& channel : lost) {
    losses.push_back({.chat = kit::chat_of(platform_name, true, channel),
                      .user = {own_id_},
                      .event = chat::Event::left});
  }
  return losses;
}

std::optional<chat::Message> EventReader::read_message(const JsonView& event) const {
  constexpr std::int64_t reply_type = 19;
  const auto type = event["type"].number();
  auto message = envelope_of(event, event["author"], false);
  if (!message || event["author"]["bot"].flag() || (type != 0 && type != reply_type))
    return std::nullopt;
  const auto found = servers_.find(event["guild_id"].id());
  auto content = event["content"].text();
  if (found != servers_.end())
    boost::replace_all(content, "<@&" + found->second.own_role + ">", "<@" + own_id_ + ">");
  message->text = kit::without_tags(content, own_id_);
  // People write `\*`, since two bare ones would make italics.
  std::erase(message->text, '\\');
  if (message->text.empty() && message->chat.group) return std::nullopt;
  if (message->text.empty()) message->event = chat::Event::unreadable;
  message->sent_at = kit::iso_time(event["timestamp"]);
  message->addressed = std::ranges::any_of(
      event["mentions"].items(), [&](const JsonView& user) { return user["id"].id() == own_id_; });
  message->addressed =
      message->addressed || content.find("<@" + own_id_ + ">") != std::string::npos;
  message->user.role = game::Role::member;
  if (found == servers_.end()) return message;

  const auto& [id, server] = *found;
  message->language = server.language;
  // The role that everyone has shares the server's id.
  const bool manages = server.owner == message->user.id || server.managing_roles.contains(id) ||
                       std::ranges::any_of(event["member"]["roles"].items(),
                                           [&roles = server.managing_roles](const JsonView& role) {
                                             return roles.contains(role.id());
                                           });
  if (manages) message->user.role = game::Role::admin;
  return message;
}

bool is_among(const boost::json::array& commands, const JsonView& command) {
  // The other types are items of context menus, whose names may be the same.
  constexpr std::int64_t slash_type = 1;
  const auto name = command["name"].text();
  return command["type"].number() <= slash_type &&
         std::ranges::any_of(commands,
                             [&](const auto& own) { return JsonView(own)["name"].text() == name; });
}

std::optional<Interaction> read_interaction(const JsonView& event,
                                            const boost::json::array& commands) {
  constexpr std::int64_t command_type = 2;
  constexpr std::int64_t form_type = 5;
  const auto data = event["data"];
  const auto id = data["custom_id"].text();
  const bool is_alone = id.starts_with(alone_prefix);
  const auto member = event["member"];
  auto message = envelope_of(event, member.exists() ? member["user"] : event["user"], is_alone);
  if (!message) return std::nullopt;

  Interaction interaction;
  if (event["type"].number() == command_type) {
    const auto name = data["name"].text();
    if (!is_among(commands, data)) return std::nullopt;
    // In chat, `answer` asks for the solution.
    message->text = "/" + (name == "answer" ? "check" : name);
    for (const auto& option : data["options"].items())
      message->text += " " + option["value"].text();
    message->from_menu = name != "24";
  } else if (!is_alone && !id.starts_with(here_prefix)) {
    return std::nullopt;
  } else if (event["type"].number() == form_type) {
    message->text = "/check";
    for (const auto& label : data["components"].items())
      message->text += " " + label["component"]["value"].text();
    message->from_menu = true;
  } else {
    message->text = id.substr((is_alone ? alone_prefix : here_prefix).size());
    if (message->text.empty()) interaction.form_id = id;
  }
  message->user.role = may_manage(member["permissions"]) ? game::Role::admin : game::Role::member;
  message->language = event["locale"].text();
  message->addressed = message->is_for_this_bot = message->gets_private_hints = true;
  const auto token = net::url_encode(event["token"].text());
  interaction.callback_path =
      fmt::format("/interactions/{}/{}/callback", net::url_encode(message->id), token);
  interaction.follow_up_path =
      fmt::format("/webhooks/{}/{}", net::url_encode(event["application_id"].id()), token);
  interaction.message = std::move(*message);
  return interaction;
}

}  // namespace bot24::platforms::discord
