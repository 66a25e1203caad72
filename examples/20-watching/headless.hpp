// OpenGL without a window or a screen, on the card that CUDA is using.
#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <warpbook/warpbook.hpp>

#include <vector>

// An extension's functions are looked up by name, as the driver's were.
template <class Function>
Function extension(const char* name) {
  const auto function = reinterpret_cast<Function>(eglGetProcAddress(name));
  if (function == nullptr) warpbook::skip("This EGL cannot list its devices.");
  return function;
}

inline EGLDisplay display_of(int cuda_device) {
  const auto list = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto ask =
      extension<PFNEGLQUERYDEVICEATTRIBEXTPROC>("eglQueryDeviceAttribEXT");
  EGLint count = 0;
  list(0, nullptr, &count);
  std::vector<EGLDeviceEXT> devices(count);
  list(count, devices.data(), &count);
  // region: display
  for (const EGLDeviceEXT device : devices) {
    EGLAttrib number = -1;
    if (ask(device, EGL_CUDA_DEVICE_NV, &number) && number == cuda_device) {
      return eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    }
  }
  // end region
  warpbook::skip(
      "EGL does not see the card: install the driver's graphics "
      "part, or let the container use it.");
}

// While it lives, this thread's OpenGL calls draw on a picture in memory.
class Canvas {
 public:
  Canvas(int cuda_device, int width, int height)
      : display_(display_of(cuda_device)) {
    const EGLint wishes[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
        EGL_OPENGL_BIT,   EGL_RED_SIZE,    8,
        EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint found = 0;
    if (!eglInitialize(display_, nullptr, nullptr) ||
        !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display_, wishes, &config, 1, &found) || found == 0) {
      warpbook::skip("EGL offers no OpenGL on this card.");
    }
    const EGLSurface surface = eglCreatePbufferSurface(display_, config, size);
    const EGLContext context =
        eglCreateContext(display_, config, EGL_NO_CONTEXT, nullptr);
    warpbook::expect(surface != EGL_NO_SURFACE && context != EGL_NO_CONTEXT &&
                         eglMakeCurrent(display_, surface, surface, context),
                     "EGL makes a surface and a context");
  }
  ~Canvas() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display_);
  }
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

 private:
  EGLDisplay display_;
};
