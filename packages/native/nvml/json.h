// Just enough JSON to write one message a line.
#pragma once
#include <cstdio>
#include <string>
#include <type_traits>
#include <vector>

class Json {
 public:
  template <typename Value>
  Json& set(const std::string& key, const Value& value) {
    members_ += (members_.empty() ? "" : ",") + encode(key) + ":" + encode(value);
    return *this;
  }

  /// One call to stdio, which keeps the lines of different threads apart.
  void print() const {
    std::fputs((encode(*this) + "\n").c_str(), stdout);
    std::fflush(stdout);
  }

 private:
  std::string members_;

  static std::string encode(const Json& object) { return "{" + object.members_ + "}"; }

  static std::string encode(const std::string& text) {
    std::string quoted = "\"";
    for (unsigned char character : text) {
      if (character == '"' || character == '\\') quoted += '\\';
      quoted += character < ' ' ? ' ' : character;
    }
    return quoted + '"';
  }

  template <typename Number, typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
  static std::string encode(Number number) {
    if constexpr (std::is_same_v<Number, bool>)
      return number ? "true" : "false";
    else
      return std::to_string(number);
  }

  template <typename Item>
  static std::string encode(const std::vector<Item>& items) {
    std::string list;
    for (const Item& item : items) list += (list.empty() ? "" : ",") + encode(item);
    return "[" + list + "]";
  }
};
