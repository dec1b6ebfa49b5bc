// Just enough JSON for plyproof's requests, which have no spaces between tokens.
// Strings keep their escapes, so they can be written back as they are.
#pragma once
#include <stdexcept>
#include <string>
#include <vector>

struct Json {
  std::string key;          // within an object
  std::string text;         // of a string, a number or null
  std::vector<Json> items;  // of an object or an array

  static Json parse(const std::string& line) {
    const char* at = line.c_str();
    return read(at);
  }
  bool has(const std::string& name) const { return find(name); }
  const Json& operator[](const std::string& name) const {
    if (const Json* item = find(name)) return *item;
    throw std::out_of_range(name);
  }
  double number(double if_null = 0) const { return text == "null" ? if_null : std::stod(text); }

 private:
  const Json* find(const std::string& name) const {
    for (const Json& item : items)
      if (item.key == name) return &item;
    return nullptr;
  }
  static Json read(const char*& at) {
    Json json;
    const char* first = at;
    if (*at == '{' || *at == '[') {
      do {
        std::string key = *first == '{' ? read(++at).text : "";
        json.items.push_back(read(++at));
        json.items.back().key = key;
      } while (*at == ',');
      ++at;
    } else if (*at == '"') {
      for (++at; *at != '"'; ++at) at += *at == '\\';
      json.text.assign(first + 1, at++);
    } else {
      while (*at != ',' && *at != '}' && *at != ']') ++at;
      json.text.assign(first, at);
    }
    return json;
  }
};
