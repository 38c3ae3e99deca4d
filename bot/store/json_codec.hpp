#pragma once

#include <boost/describe.hpp>
#include <boost/json.hpp>
#include <boost/mp11/algorithm.hpp>
#include <optional>
#include <string>
#include <vector>

#include "bot/store/connection.hpp"

/// JSON for types that Boost.Describe describes. Boost.JSON's own conversion refuses an object
/// with a field missing; this one leaves the default, so that a new field needs no migration.
namespace bot24::store::json_codec {

namespace json = boost::json;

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

template <class T, class Visit>
void each_field(const Visit& visit) {
  boost::mp11::mp_for_each<boost::describe::describe_members<T, boost::describe::mod_public>>(
      visit);
}

template <class T>
void write(const T& value, json::value& out) {
  if constexpr (Described<T>) {
    auto& object = out.emplace_object();
    each_field<T>([&](auto field) {
      json::value member(out.storage());
      write(value.*field.pointer, member);
      if (!member.is_null()) object.emplace(field.name, std::move(member));
    });
  } else if constexpr (Optional<T>) {
    if (value) write(*value, out);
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
void read(const json::value& in, T& value) {
  if constexpr (Described<T>) {
    each_field<T>([&](auto field) {
      const auto* member = in.as_object().if_contains(field.name);
      if (member != nullptr) read(*member, value.*field.pointer);
    });
  } else if constexpr (Optional<T>) {
    read(in, value.emplace());
  } else if constexpr (List<T>) {
    value.reserve(in.as_array().size());
    for (const auto& item : in.as_array()) read(item, value.emplace_back());
  } else if constexpr (TimePoint<T>) {
    value = T{typename T::duration{in.as_int64()}};
  } else if constexpr (Span<T>) {
    value = T{in.as_int64()};
  } else if constexpr (std::is_enum_v<T>) {
    if (!boost::describe::enum_from_string(in.as_string().c_str(), value)) {
      throw std::invalid_argument("unknown name");
    }
  } else {
    value = json::value_to<T>(in);
  }
}

template <class T>
std::string encode(const T& value) {
  json::monotonic_resource memory;
  json::value out(&memory);
  write(value, out);
  return json::serialize(out);
}

template <class T>
T decode(std::string_view text) try {
  json::monotonic_resource memory;
  json::parse_options options;
  // A platform's ids are kept as they came.
  options.allow_invalid_utf8 = true;
  T value{};
  read(json::parse(text, &memory, options), value);
  return value;
} catch (const std::exception& error) {
  throw Failure(std::string("a stored record is damaged: ") + error.what());
}

}  // namespace bot24::store::json_codec

namespace bot24::solver {
BOOST_DESCRIBE_STRUCT(Puzzle, (), (numbers, target, powers))
}
