#include "bot/platforms/onebot/event.hpp"

#include "tests/support/catch.hpp"

namespace bot24::test {
namespace {

/// A group's message in which the fields named have this value.
std::optional<chat::Message> read_with(std::initializer_list<const char*> fields,
                                       const std::string& value) {
  auto event = boost::json::parse(R"({"post_type":"message","message_type":"group","time":1,
      "self_id":24,"user_id":7,"group_id":9,"message_id":5,"message":"3 3 8 8"})");
  for (const char* field : fields) event.as_object()[field] = value;
  const auto incoming = platforms::onebot::read_event(platforms::kit::JsonView(event));
  return incoming ? std::optional(incoming->message) : std::nullopt;
}

}  // namespace

TEST_CASE("an id that a database could not take as a key is no id") {
  const char* field = GENERATE("user_id", "group_id");
  CHECK_FALSE(read_with({field}, std::string("7\0", 2)));
  CHECK_FALSE(read_with({field}, "7\n"));
  CHECK_FALSE(read_with({field}, std::string(241, '7')));
  CHECK(read_with({field}, std::string(240, '7')).value().chat.id.size() <= 256);
}

TEST_CASE("a name is the card in a group, else the nickname, and never the QQ number") {
  const auto name_of = [](const char* type, const char* card, const char* nickname) {
    const boost::json::value event{{"post_type", "message"},
                                   {"message_type", type},
                                   {"user_id", 7},
                                   {"group_id", 9},
                                   {"sender", {{"card", card}, {"nickname", nickname}}}};
    return platforms::onebot::read_event(platforms::kit::JsonView(event)).value().message.user.name;
  };
  CHECK(name_of("group", "Card", "Ann") == "Card");
  CHECK(name_of("private", "Card", "Ann") == "Ann");
  CHECK(name_of("group", "7", "Ann") == "Ann");
  CHECK(name_of("group", "", "7").empty());
}

TEST_CASE("a message's id stays short and distinct, however long its parts") {
  const auto id_with = [](char digit) {
    return read_with({"self_id", "message_id", "time"}, std::string(240, digit)).value().id;
  };
  CHECK(id_with('1').size() <= 256);
  CHECK(id_with('1') != id_with('2'));
  CHECK(read_with({}, "").value().id == "24 5 1");
}

}  // namespace bot24::test
