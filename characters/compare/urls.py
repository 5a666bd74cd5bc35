from django.urls import path

from characters.compare import views

app_name = "compare"
urlpatterns = [path("compare/", views.compare, name="page")]
