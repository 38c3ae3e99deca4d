#include "bot/site/api/reply_json.hpp"

#include <boost/json/value_from.hpp>

#include "bot/site/api/routes.hpp"

namespace bot24::site::api {

namespace json = boost::json;

json::object to_json(const chat::Reply& reply, const std::string& site) {
  json::object object{{"kind", chat::name_of(reply.kind)}, {"text", reply.text}};
  if (reply.puzzle) {
    object["numbers"] = json::value_from(reply.puzzle->numbers);
    object["target"] = reply.puzzle->target;
    if (reply.shows_cards && !site.empty()) object["image"] = site + picture_path(*reply.puzzle);
  }
  if (reply.rules) object["rules"] = json::value_from(*reply.rules);
  if (reply.entries) {
    auto& entries = object["entries"].emplace_array();
    for (const auto& entry : *reply.entries) {
      entries.push_back(json::object{{"user", entry.user},
                                     {"name", entry.name},
                                     {"points", entry.points},
                                     {"wins", entry.wins}});
    }
  }
  if (reply.place) object["place"] = *reply.place;
  if (const auto& way = reply.private_answer) {
    auto& fields = object["private_answer"].emplace_object();
    fields = {{"label", way->label}, {"command", way->command}, {"instruction", way->instruction}};
    if (!way->url.empty()) fields["url"] = way->url;
  }
  if (reply.points) object["points"] = *reply.points;
  if (reply.wins) object["wins"] = *reply.wins;
  if (reply.streak) object["streak"] = *reply.streak;
  if (reply.rating) object["rating"] = *reply.rating;
  if (reply.date) object["date"] = *reply.date;
  if (reply.time) object["time"] = *reply.time;
  if (reply.weekdays) object["weekdays"] = json::value_from(*reply.weekdays);
  if (reply.can_finish) object["can_finish"] = *reply.can_finish;
  if (reply.url) object["url"] = *reply.url;
  auto& suggestions = object["suggestions"].emplace_array();
  json::array buttons;
  for (const auto& [label, command] : reply.suggestions) {
    suggestions.emplace_back(command);
    buttons.push_back(json::object{{"label", label}, {"command", command}});
  }
  object["buttons"] = std::move(buttons);
  return object;
}

json::array to_json(const chat::Replies& replies, const std::string& site) {
  json::array array;
  for (const auto& reply : replies) array.push_back(to_json(reply, site));
  return array;
}

}  // namespace bot24::site::api
