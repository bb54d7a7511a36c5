#include "shell/display.hpp"

#include <SDL.h>
#include <imgui.h>

#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace karst::sandbox {
namespace {

/// The first that exists is used, and otherwise Dear ImGui's own.
constexpr std::array font_files{
    "/usr/share/fonts/truetype/quicksand/Quicksand-Bold.ttf",
    "/usr/share/fonts/truetype/dejavu/DejaVuSansCondensed-Bold.ttf",
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/System/Library/Fonts/Supplemental/Arial Rounded Bold.ttf",
    "C:/Windows/Fonts/segoeui.ttf",
};

void check(bool succeeded) {
  if (!succeeded) throw std::runtime_error(std::string("SDL: ") + SDL_GetError());
}

template <class T>
std::shared_ptr<T> own(T* made, void (*destroy)(T*)) {
  check(made != nullptr);
  return {made, destroy};
}

/// With no display, SDL falls back on drivers that show nothing.
bool start_video() {
#ifdef __linux__
  const auto is_set = [](const char* name) { return std::getenv(name) != nullptr && *std::getenv(name) != '\0'; };
  if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("SDL_VIDEODRIVER")) return false;
#endif
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver != "dummy" && driver != "offscreen" && driver != "evdev";
}

/// Sends triangles in runs of one kind, since a software renderer is far quicker without a texture or blending.
void submit(SDL_Renderer* renderer, const ImDrawList& list, const ImDrawCmd& command, SDL_Texture* glyphs) {
  enum class Kind { opaque, blended, textured };
  auto* const texture = reinterpret_cast<SDL_Texture*>(command.TextureId);
  const ImVec2 blank = ImGui::GetIO().Fonts->TexUvWhitePixel;
  std::vector<SDL_Vertex> run;
  Kind running = Kind::opaque;
  const auto flush = [&] {
    if (run.empty()) return;
    SDL_SetRenderDrawBlendMode(renderer, running == Kind::opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(renderer, running == Kind::textured ? texture : nullptr, run.data(),
                       static_cast<int>(run.size()), nullptr, 0);
    run.clear();
  };

  for (unsigned first = 0; first < command.ElemCount; first += 3) {
    std::array<SDL_Vertex, 3> triangle{};
    Kind kind = Kind::opaque;
    for (unsigned k = 0; k < 3; ++k) {
      const ImDrawVert& v = list.VtxBuffer.Data[command.VtxOffset + list.IdxBuffer.Data[command.IdxOffset + first + k]];
      const auto channel = [&](unsigned shift) { return static_cast<Uint8>(v.col >> shift); };
      triangle[k] = {
          {v.pos.x, v.pos.y},
          {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)},
          {v.uv.x, v.uv.y}};
      if (triangle[k].color.a != 255) kind = std::max(kind, Kind::blended);
      if (texture != glyphs || v.uv.x != blank.x || v.uv.y != blank.y) kind = Kind::textured;
    }
    if (kind != running) flush();
    running = kind;
    run.insert(run.end(), triangle.begin(), triangle.end());
  }
  flush();
}

/// Averages each square of `factor` pixels a side.
io::Image shrink(const std::vector<std::uint8_t>& rgba, int factor) {
  io::Image image{screen_width, screen_height};
  for (int y = 0; y < screen_height; ++y) {
    for (int x = 0; x < screen_width; ++x) {
      std::array<int, 3> sums{};
      for (int row = y * factor; row < (y + 1) * factor; ++row)
        for (int column = x * factor; column < (x + 1) * factor; ++column)
          for (int channel = 0; channel < 3; ++channel)
            sums[channel] += rgba[(row * screen_width * factor + column) * 4 + channel];
      for (const int sum : sums) image.rgba.push_back(static_cast<std::uint8_t>(sum / (factor * factor)));
      image.rgba.push_back(255);
    }
  }
  return image;
}

}  // namespace

Display::Display() {
  if (start_video()) {
    open_window();
  } else {
    density_ = 3;
    surface_ = own(SDL_CreateRGBSurfaceWithFormat(0, 1, 1, 32, SDL_PIXELFORMAT_RGB888), SDL_FreeSurface);
    renderer_ = own(SDL_CreateSoftwareRenderer(surface_.get()), SDL_DestroyRenderer);
  }
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplaySize = {screen_width, screen_height};
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  // Smoothing takes fractions of a pixel, which the software renderer drops.
  ImGui::GetStyle().AntiAliasedFill = ImGui::GetStyle().AntiAliasedLines = accelerated_;
  ImGui::GetStyle().AntiAliasedLinesUseTex = false;
}

Display::~Display() {
  ImGui::DestroyContext();
  glyphs_.reset();
  renderer_.reset();
  window_.reset();
  SDL_Quit();
}

void Display::open_window() {
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  window_ = own(SDL_CreateWindow("karst", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, screen_width, screen_height,
                                 SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
                SDL_DestroyWindow);
  renderer_ = own(SDL_CreateRenderer(window_.get(), -1, 0), SDL_DestroyRenderer);
  SDL_RendererInfo info;
  check(SDL_GetRendererInfo(renderer_.get(), &info) == 0);
  accelerated_ = (info.flags & SDL_RENDERER_ACCELERATED) != 0;
  density_ = accelerated_ ? 2 : 1;
  if (accelerated_) SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
  check(SDL_RenderSetLogicalSize(renderer_.get(), screen_width, screen_height) == 0);
}

void Display::load_fonts() {
  ImGuiIO& io = ImGui::GetIO();
  const auto file =
      std::find_if(font_files.begin(), font_files.end(), [](const char* path) { return std::ifstream(path).good(); });
  for (const int size : {16, 14, 18, 24, 32, 48}) {
    ImFontConfig config;
    config.SizePixels = static_cast<float>(size * density_);
    config.OversampleH = 1;
    config.PixelSnapH = true;
    file == font_files.end() ? io.Fonts->AddFontDefault(&config)
                             : io.Fonts->AddFontFromFileTTF(*file, config.SizePixels, &config);
  }
  io.FontGlobalScale = 1 / static_cast<float>(density_);

  unsigned char* rgba = nullptr;
  int width = 0;
  int height = 0;
  io.Fonts->GetTexDataAsRGBA32(&rgba, &width, &height);
  glyphs_ = own(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height),
                SDL_DestroyTexture);
  check(SDL_UpdateTexture(glyphs_.get(), nullptr, rgba, width * 4) == 0);
  SDL_SetTextureBlendMode(glyphs_.get(), SDL_BLENDMODE_BLEND);
  io.Fonts->SetTexID(reinterpret_cast<ImTextureID>(glyphs_.get()));
}

Canvas Display::begin_frame(const Overlays& overlays) {
  if (!glyphs_) load_fonts();
  ImGui::NewFrame();
  return {*ImGui::GetBackgroundDrawList(), *renderer_, overlays};
}

void Display::render(float scale) {
  ImGui::Render();
  SDL_Renderer* renderer = renderer_.get();
  if (scale != 1) SDL_RenderSetScale(renderer, scale, scale);
  SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
  SDL_RenderClear(renderer);
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int i = 0; i < data.CmdListsCount; ++i) {
    for (const ImDrawCmd& command : data.CmdLists[i]->CmdBuffer) {
      const ImVec4& box = command.ClipRect;
      const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y), static_cast<int>(box.z - box.x),
                          static_cast<int>(box.w - box.y)};
      if (clip.w <= 0 || clip.h <= 0) continue;
      SDL_RenderSetClipRect(renderer, &clip);
      submit(renderer, *data.CmdLists[i], command, glyphs_.get());
    }
  }
  SDL_RenderSetClipRect(renderer, nullptr);
}

void Display::show() {
  render(1);
  SDL_RenderPresent(renderer_.get());
}

io::Image Display::photograph() {
  const int width = screen_width * density_;
  const int height = screen_height * density_;
  const Texture film =
      own(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET, width, height),
          SDL_DestroyTexture);
  check(SDL_SetRenderTarget(renderer_.get(), film.get()) == 0);
  render(static_cast<float>(density_));
  std::vector<std::uint8_t> rgba(static_cast<std::size_t>(width) * height * 4);
  check(SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGBA32, rgba.data(), width * 4) == 0);
  SDL_SetRenderTarget(renderer_.get(), nullptr);
  return shrink(rgba, density_);
}

}  // namespace karst::sandbox
