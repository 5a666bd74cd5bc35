from django.urls import path

from characters.accounts import coming_back, credentials, leaving, notices, signing

app_name = "accounts"
urlpatterns = [
    path("account/", credentials.Account.as_view(), name="account"),
    path("account/sign-up/", signing.SignUp.as_view(), name="sign_up"),
    path("account/sign-in/", signing.SignIn.as_view(), name="sign_in"),
    path("account/sign-out/", signing.sign_out, name="sign_out"),
    path("account/notices/dismiss/", notices.dismiss, name="dismiss_notices"),
    path("account/password/", credentials.ChangePassword.as_view(), name="change_password"),
    path("account/leave/", leaving.leave, name="leave"),
    path("back/<slug:token>/", coming_back.come_back, name="come_back"),
    path("account/reset/", credentials.Reset.as_view(), name="reset"),
    path(
        "account/reset/<slug:uidb64>/<slug:token>/",
        credentials.NewPassword.as_view(),
        name="new_password",
    ),
]
