#include "bot/platforms/web/gossip.hpp"

#include <boost/json.hpp>

#include "bot/platforms/relay/json_view.hpp"

namespace bot24::platforms::web {

std::string encode(const Gossip& gossip) {
  boost::json::array present;
  for (const auto& person : gossip.present) {
    present.push_back(boost::json::object{{"id", person.id}, {"name", person.name}});
  }
  return boost::json::serialize(boost::json::object{{"room", gossip.room},
                                                    {"present", std::move(present)},
                                                    {"asks", gossip.asks},
                                                    {"frame", gossip.frame}});
}

std::optional<Gossip> decode_gossip(std::string_view text) {
  const auto value = relay::parse_json(text);
  const relay::JsonView view(value);
  if (!view["room"].is_text()) return std::nullopt;
  Gossip gossip{
      .room = view["room"].text(), .asks = view["asks"].flag(), .frame = view["frame"].text()};
  for (const auto person : view["present"].items()) {
    gossip.present.push_back({person["id"].text(), person["name"].text()});
  }
  return gossip;
}

}  // namespace bot24::platforms::web
