#pragma once

#include <array>
#include <boost/describe.hpp>
#include <boost/json.hpp>
#include <boost/mp11/algorithm.hpp>
#include <string>
#include <vector>

#include "bot/async/log.hpp"
#include "bot/game/judge/attempt.hpp"

/// JSON for types that Boost.Describe describes. Boost.JSON's own conversion is all or nothing.
/// Here a field that is missing or cannot be read keeps its default, so a new one needs no
/// migration. A type with `==` leaves out the fields that have their defaults, which are thus part
/// of the format.
namespace bot24::store::json_codec {

namespace json = boost::json;

/// For a tree on the stack. A chat's state fits, and a larger one goes on in the heap.
using TreeBuffer = std::array<unsigned char, 16'384>;

template <class T>
concept Described = boost::describe::has_describe_members<T>::value;
template <class T>
concept Optional = requires(T value) { value.has_value(); };
template <class T>
concept List = std::same_as<T, std::vector<typename T::value_type>>;
template <class T>
concept TimePoint = requires(T value) { value.time_since_epoch(); };
template <class T>
concept Span = requires(T value) { value.count(); };

/// Null if it is not JSON.
inline json::value parse_or_null(std::string_view text, json::storage_ptr memory) {
  json::parse_options options;
  // A platform's ids are kept as they came.
  options.allow_invalid_utf8 = true;
  boost::system::error_code error;
  return json::parse(text, error, std::move(memory), options);
}

template <class T>
using Fields = boost::describe::describe_members<T, boost::describe::mod_public>;

template <class T>
void write(const T& value, json::value& out) {
  if constexpr (Described<T>) {
    auto& object = out.emplace_object();
    object.reserve(boost::mp11::mp_size<Fields<T>>::value);
    boost::mp11::mp_for_each<Fields<T>>([&](auto field) {
      const auto& member = value.*field.pointer;
      if constexpr (std::equality_comparable<T>) {
        static const T defaults{};
        if (member == defaults.*field.pointer) return;
      } else if constexpr (Optional<decltype(member)>) {
        if (!member) return;
      }
      write(member, object[field.name]);
    });
  } else if constexpr (Optional<T>) {
    if (value) write(*value, out);
  } else if constexpr (std::same_as<T, game::Step>) {
    out = game::postfix_of(value);
  } else if constexpr (List<T>) {
    auto& array = out.emplace_array();
    for (const auto& item : value) write(item, array.emplace_back(nullptr));
  } else if constexpr (TimePoint<T>) {
    out = value.time_since_epoch().count();
  } else if constexpr (Span<T>) {
    out = value.count();
  } else if constexpr (std::is_enum_v<T>) {
    out = boost::describe::enum_to_string(value, "");
  } else {
    out = value;
  }
}

template <class T>
bool read(json::value& in, T& value);

template <Described T>
void read_fields(json::object& in, T& value) {
  boost::mp11::mp_for_each<Fields<T>>([&](auto field) {
    const auto member = in.find(field.name);
    if (member == in.end()) return;
    std::remove_reference_t<decltype(value.*field.pointer)> found{};
    if (read(member->value(), found)) value.*field.pointer = std::move(found);
  });
}

/// False if `in` is not a T.
template <class T>
bool read(json::value& in, T& value) {
  if constexpr (Described<T>) {
    if (in.is_object()) read_fields(in.get_object(), value);
    return in.is_object();
  } else if constexpr (Optional<T>) {
    return read(in, value.emplace());
  } else if constexpr (std::same_as<T, game::Step>) {
    if (in.is_string()) value = game::read_postfix(in.get_string()).value_or(T{});
    return !value.empty();
  } else if constexpr (List<T>) {
    if (!in.is_array()) return false;
    value.reserve(in.get_array().size());
    for (auto& item : in.get_array()) {
      if (!read(item, value.emplace_back())) value.pop_back();
    }
    return true;
  } else if constexpr (TimePoint<T>) {
    if (in.is_int64()) value = T{typename T::duration{in.get_int64()}};
    return in.is_int64();
  } else if constexpr (Span<T>) {
    if (in.is_int64()) value = T{in.get_int64()};
    return in.is_int64();
  } else if constexpr (std::is_enum_v<T>) {
    return in.is_string() && boost::describe::enum_from_string(in.get_string().c_str(), value);
  } else {
    auto converted = json::try_value_to<T>(in);
    if (converted) value = std::move(*converted);
    return converted.has_value();
  }
}

template <class T>
std::string encode(const T& value) {
  TreeBuffer buffer;
  json::monotonic_resource memory(buffer.data(), buffer.size());
  json::value out(&memory);
  write(value, out);
  return json::serialize(out);
}

/// A text that is no T at all gives an empty one: to fail would shut its owner out for good.
template <class T>
T decode(std::string_view text, std::string_view what) {
  TreeBuffer buffer;
  json::monotonic_resource memory(buffer.data(), buffer.size());
  json::value in = parse_or_null(text, &memory);
  T value{};
  if (!read(in, value)) log::error("store: {} is damaged, and counts as empty", what);
  return value;
}

}  // namespace bot24::store::json_codec

namespace bot24::solver {
BOOST_DESCRIBE_STRUCT(Puzzle, (), (numbers, target, powers))
BOOST_DESCRIBE_STRUCT(Restrictions, (),
                      (ordered, no_brackets, no_fractions, subset, nearest, missing_card, operators,
                       required, frame))
}  // namespace bot24::solver
